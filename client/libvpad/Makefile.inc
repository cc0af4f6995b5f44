lib_LTLIBRARIES = client/libvpad/libvpad.la
include_HEADERS = client/libvpad/vpad.h
pkgconfig_DATA = client/libvpad/vpad.pc
EXTRA_DIST += client/libvpad/libvpad.sym

# What both ends of the socket use.
noinst_LTLIBRARIES += client/libvpad/libprotocol.la
client_libvpad_libprotocol_la_SOURCES = \
	client/libvpad/files.c client/libvpad/files.h \
	client/libvpad/format.c client/libvpad/format.h \
	client/libvpad/protocol.h \
	client/libvpad/wire.c client/libvpad/wire.h

client_libvpad_libvpad_la_SOURCES = \
	client/libvpad/channel.c client/libvpad/channel.h \
	client/libvpad/failure.c client/libvpad/failure.h \
	client/libvpad/frame.c client/libvpad/frame.h \
	client/libvpad/list.c \
	client/libvpad/pad.c client/libvpad/pad.h \
	client/libvpad/update.c \
	client/libvpad/wait.c
client_libvpad_libvpad_la_LIBADD = client/libvpad/libprotocol.la \
	client/common/libtext.la -lm
client_libvpad_libvpad_la_LDFLAGS = -version-info 0:0:0 \
	-Wl,--version-script=$(srcdir)/client/libvpad/libvpad.sym
EXTRA_client_libvpad_libvpad_la_DEPENDENCIES = client/libvpad/libvpad.sym

LIBVPAD = client/libvpad/libvpad.la

# The optional parts, which are built on the public event stream.
include client/libvpad/command/Makefile.inc
client_libvpad_libvpad_la_SOURCES += $(COMMAND_SOURCES) \
	client/libvpad/clock.c \
	client/libvpad/handlers.c

include client/libvpad/rebind/Makefile.inc
client_libvpad_libvpad_la_SOURCES += $(REBIND_SOURCES)
