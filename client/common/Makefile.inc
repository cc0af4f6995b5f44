noinst_LTLIBRARIES += client/common/libtext.la
client_common_libtext_la_SOURCES = \
	client/common/clock.h client/common/macros.h \
	client/common/nearest.c client/common/nearest.h

# For programs with a screen; add $(TERMINAL_CPPFLAGS) and $(TERMINAL_LIBS).
noinst_LIBRARIES += client/common/libterminal.a
client_common_libterminal_a_SOURCES = \
	client/common/private-daemon.c client/common/private-daemon.h \
	client/common/terminal.c client/common/terminal.h \
	client/common/terminal-draw.c client/common/terminal-input.c \
	client/common/terminal-input.h client/common/terminal-private.h
client_common_libterminal_a_CPPFLAGS = $(AM_CPPFLAGS) $(TERMINAL_CPPFLAGS) \
	-DTOP_SRCDIR='"$(top_srcdir)"'
TERMINAL_CPPFLAGS = $(NCURSES_CFLAGS)
TERMINAL_LIBS = client/common/libterminal.a $(NCURSES_LIBS)
