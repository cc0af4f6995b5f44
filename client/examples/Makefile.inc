# Each also builds alone against the installed library, so none uses config.h.
noinst_PROGRAMS += client/examples/dojo client/examples/shooter \
	client/examples/walk
EXAMPLE_CPPFLAGS = -I$(top_srcdir)/client/libvpad $(NCURSES_CFLAGS)
EXAMPLE_LIBS = $(LIBVPAD) $(NCURSES_LIBS) -lm

client_examples_dojo_CPPFLAGS = $(EXAMPLE_CPPFLAGS)
client_examples_dojo_LDADD = $(EXAMPLE_LIBS)
client_examples_shooter_CPPFLAGS = $(EXAMPLE_CPPFLAGS)
client_examples_shooter_LDADD = $(EXAMPLE_LIBS)
client_examples_walk_CPPFLAGS = $(EXAMPLE_CPPFLAGS)
client_examples_walk_LDADD = $(EXAMPLE_LIBS)
