bin_PROGRAMS += client/vpadctl/vpadctl
client_vpadctl_vpadctl_SOURCES = \
	client/vpadctl/bind.c \
	client/vpadctl/command.c client/vpadctl/command.h \
	client/vpadctl/doctor-absent.c \
	client/vpadctl/doctor-axes.c \
	client/vpadctl/doctor.c client/vpadctl/doctor.h \
	client/vpadctl/evemu.c client/vpadctl/evemu.h \
	client/vpadctl/findings.c client/vpadctl/findings.h \
	client/vpadctl/history.c client/vpadctl/history.h \
	client/vpadctl/json.c client/vpadctl/json.h \
	client/vpadctl/list.c \
	client/vpadctl/main.c \
	client/vpadctl/meter.c client/vpadctl/meter.h \
	client/vpadctl/monitor.c \
	client/vpadctl/names.c client/vpadctl/names.h \
	client/vpadctl/panel.c client/vpadctl/panel.h \
	client/vpadctl/record.c \
	client/vpadctl/reload.c \
	client/vpadctl/run.c \
	client/vpadctl/screen.c client/vpadctl/screen.h \
	client/vpadctl/show.c \
	client/vpadctl/watch.c \
	client/vpadctl/wizard.c client/vpadctl/wizard.h
client_vpadctl_vpadctl_CPPFLAGS = $(AM_CPPFLAGS) $(TERMINAL_CPPFLAGS) \
	$(JANSSON_CFLAGS)
client_vpadctl_vpadctl_LDADD = $(LIBVPAD) client/common/libtext.la \
	$(TERMINAL_LIBS) $(JANSSON_LIBS) -lm

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = client/vpadctl/completion/vpadctl.bash
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = client/vpadctl/completion/_vpadctl
