COMMAND_SOURCES = \
	client/libvpad/command/buffer.c \
	client/libvpad/command/commands.h \
	client/libvpad/command/decide.c \
	client/libvpad/command/direction.h \
	client/libvpad/command/feed.c \
	client/libvpad/command/history.c client/libvpad/command/history.h \
	client/libvpad/command/miss.c \
	client/libvpad/command/move.h \
	client/libvpad/command/notation.c client/libvpad/command/notation.h \
	client/libvpad/command/options.c \
	client/libvpad/command/scan.c \
	client/libvpad/command/search.c client/libvpad/command/search.h \
	client/libvpad/command/setup.c \
	client/libvpad/command/shape.c
