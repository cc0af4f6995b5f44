# Tests find the programs and their own data through these.
TEST_ENVIRONMENT = \
	top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	CC='$(CC)' CXX='$(CXX)' SANITIZER_CFLAGS='$(SANITIZER_CFLAGS)' \
	PATH='$(abs_top_builddir)/daemon:$(abs_top_builddir)/client/vpadctl:$(abs_top_builddir)/client/beat':"$$PATH"
AM_TESTS_ENVIRONMENT = export $(TEST_ENVIRONMENT);
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash

include tests/unit/Makefile.inc
include tests/scenarios/Makefile.inc
include tests/scenarios/beat/Makefile.inc
include tests/scenarios/commands/Makefile.inc
include tests/programs/Makefile.inc
include tests/kernel/Makefile.inc
include tests/fuzz/Makefile.inc
include tests/bench/Makefile.inc

EXTRA_DIST += tests/lint .clang-format .clang-tidy

.PHONY: lint
lint: config.h
	@$(srcdir)/tests/lint -std=c11 $(DEFS) -I$(abs_builddir) -Idaemon \
		$(subst -I$(top_srcdir)/,-I,$(AM_CPPFLAGS)) $(EVDEV_CFLAGS) \
		$(NCURSES_CFLAGS) $(SNDFILE_CFLAGS) $(CHECK_CFLAGS) \
		$(SDL2_CFLAGS) -DTOP_SRCDIR='"."'
