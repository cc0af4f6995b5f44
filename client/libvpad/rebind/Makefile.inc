REBIND_SOURCES = \
	client/libvpad/rebind/bind.c \
	client/libvpad/rebind/capture.c \
	client/libvpad/rebind/edit.c client/libvpad/rebind/edit.h \
	client/libvpad/rebind/motion.c client/libvpad/rebind/motion.h \
	client/libvpad/rebind/replace.c client/libvpad/rebind/replace.h \
	client/libvpad/rebind/settings.c client/libvpad/rebind/settings.h
