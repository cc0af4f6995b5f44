EXTRA_DIST += tests/programs/common.sh

noinst_LIBRARIES += tests/programs/librig.a
tests_programs_librig_a_SOURCES = tests/programs/rig.c tests/programs/rig.h
RIG_LIBS = tests/programs/librig.a $(LIBVPAD)
