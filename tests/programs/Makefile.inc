EXTRA_DIST += tests/programs/common.sh

check_LIBRARIES += tests/programs/librig.a
tests_programs_librig_a_SOURCES = tests/programs/rig.c tests/programs/rig.h
RIG_LIBS = tests/programs/librig.a $(LIBVPAD)

# Rebinding and vpadctl.
if HAVE_CHECK
check_PROGRAMS += tests/programs/test-rebind
TESTS += tests/programs/test-rebind
endif
tests_programs_test_rebind_LDADD = $(UNIT_LIBS) $(RIG_LIBS)
CTL_TESTS = tests/programs/ctl-bind.sh tests/programs/ctl-commands.sh \
	tests/programs/ctl-monitor.sh tests/programs/ctl-zsh.sh
TESTS += $(CTL_TESTS)
EXTRA_DIST += $(CTL_TESTS) tests/programs/ctl-common.sh

CORE_TESTS = tests/programs/daemon.sh tests/programs/library.sh \
	tests/programs/load.sh
TESTS += $(CORE_TESTS)
EXTRA_DIST += $(CORE_TESTS) tests/programs/installed.bash
check_PROGRAMS += tests/programs/load
tests_programs_load_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_programs_load_LDADD = tests/kernel/libuinput.a $(RIG_LIBS)

BEAT_PROGRAM_TESTS = tests/programs/beat-commands.sh \
	tests/programs/beat-controller.sh tests/programs/beat-real-charts.sh \
	tests/programs/beat-terminal.sh
TESTS += $(BEAT_PROGRAM_TESTS)
EXTRA_DIST += $(BEAT_PROGRAM_TESTS) tests/programs/beat-common.sh

EXAMPLE_TESTS = tests/programs/examples.sh tests/programs/examples-alone.sh
TESTS += $(EXAMPLE_TESTS)
EXTRA_DIST += $(EXAMPLE_TESTS)
# One installation for all the tests that need one.
.PHONY: stage clean-stage
stage: all-am
	$(AM_V_GEN)rm -rf tests/stage && $(MAKE) $(AM_MAKEFLAGS) install \
		DESTDIR='$(abs_builddir)/tests/stage' >tests/stage.log 2>&1
check_DATA = stage
CLEANFILES += tests/stage.log
clean-local: clean-stage
clean-stage:
	rm -rf tests/stage
