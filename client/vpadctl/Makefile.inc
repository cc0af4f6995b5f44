bin_PROGRAMS += client/vpadctl/vpadctl
client_vpadctl_vpadctl_SOURCES = \
	client/vpadctl/command.c client/vpadctl/command.h \
	client/vpadctl/evemu.c client/vpadctl/evemu.h \
	client/vpadctl/json.c client/vpadctl/json.h \
	client/vpadctl/list.c \
	client/vpadctl/main.c \
	client/vpadctl/names.c client/vpadctl/names.h \
	client/vpadctl/record.c \
	client/vpadctl/reload.c \
	client/vpadctl/run.c \
	client/vpadctl/show.c \
	client/vpadctl/watch.c
client_vpadctl_vpadctl_CPPFLAGS = $(AM_CPPFLAGS) $(TERMINAL_CPPFLAGS) \
	$(JANSSON_CFLAGS)
client_vpadctl_vpadctl_LDADD = $(LIBVPAD) client/common/libtext.la \
	$(TERMINAL_LIBS) $(JANSSON_LIBS) -lm
