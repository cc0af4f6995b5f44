lib_LTLIBRARIES = client/libvpad/libvpad.la
include_HEADERS = client/libvpad/vpad.h
pkgconfig_DATA = client/libvpad/vpad.pc
EXTRA_DIST += client/libvpad/libvpad.sym

client_libvpad_libvpad_la_SOURCES = \
	client/libvpad/failure.c client/libvpad/failure.h
client_libvpad_libvpad_la_LIBADD = client/common/libtext.la -lm
client_libvpad_libvpad_la_LDFLAGS = -version-info 0:0:0 \
	-Wl,--version-script=$(srcdir)/client/libvpad/libvpad.sym
EXTRA_client_libvpad_libvpad_la_DEPENDENCIES = client/libvpad/libvpad.sym

LIBVPAD = client/libvpad/libvpad.la

# The optional parts, which are built on the public event stream.
include client/libvpad/command/Makefile.inc
client_libvpad_libvpad_la_SOURCES += $(COMMAND_SOURCES) \
	client/libvpad/handlers.c \
	client/libvpad/indices.h
