bin_PROGRAMS += client/vpadctl/vpadctl
client_vpadctl_vpadctl_SOURCES = client/vpadctl/main.c
client_vpadctl_vpadctl_LDADD = $(LIBVPAD)
