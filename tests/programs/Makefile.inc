EXTRA_DIST += tests/programs/common.sh

noinst_LIBRARIES += tests/programs/librig.a
tests_programs_librig_a_SOURCES = tests/programs/rig.c tests/programs/rig.h
RIG_LIBS = tests/programs/librig.a $(LIBVPAD)

# Rebinding and vpadctl.
if HAVE_CHECK
check_PROGRAMS += tests/programs/test-rebind
TESTS += tests/programs/test-rebind
endif
tests_programs_test_rebind_LDADD = $(UNIT_LIBS) $(RIG_LIBS)
