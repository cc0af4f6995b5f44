if HAVE_CHECK
noinst_LIBRARIES += tests/unit/libmain.a
endif
tests_unit_libmain_a_SOURCES = tests/unit/main.c tests/unit/unit.h
UNIT_LIBS = tests/unit/libmain.a $(CHECK_LIBS)
