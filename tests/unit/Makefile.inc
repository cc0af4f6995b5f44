UNIT_TESTS = tests/unit/test-beat-audio tests/unit/test-beat-chart \
	tests/unit/test-beat-judge tests/unit/test-beat-library \
	tests/unit/test-clock tests/unit/test-commands \
	tests/unit/test-handlers tests/unit/test-hardware \
	tests/unit/test-library tests/unit/test-meter tests/unit/test-motion \
	tests/unit/test-players tests/unit/test-properties \
	tests/unit/test-rude-clients
if HAVE_CHECK
check_LIBRARIES += tests/unit/libmain.a
check_PROGRAMS += $(UNIT_TESTS) tests/unit/test-ring
TESTS += $(UNIT_TESTS) tests/unit/ring.sh
endif
EXTRA_DIST += tests/unit/ring.sh

tests_unit_libmain_a_SOURCES = tests/unit/main.c tests/unit/unit.h
UNIT_LIBS = tests/unit/libmain.a $(CHECK_LIBS)

# The optional parts of libvpad.
BOUT_FILES = tests/unit/bout.c tests/unit/bout.h
tests_unit_test_clock_SOURCES = tests/unit/test-clock.c $(BOUT_FILES)
tests_unit_test_clock_LDADD = $(UNIT_LIBS) $(LIBVPAD) -lm
tests_unit_test_commands_SOURCES = tests/unit/test-commands.c $(BOUT_FILES)
tests_unit_test_commands_LDADD = $(UNIT_LIBS) $(LIBVPAD)
tests_unit_test_handlers_LDADD = $(UNIT_LIBS) $(LIBVPAD)

# The mapper, and what it knows of hardware.
tests_unit_test_hardware_CPPFLAGS = $(DAEMON_CPPFLAGS) $(JANSSON_CFLAGS)
tests_unit_test_hardware_LDADD = $(UNIT_LIBS) $(MAP_LIBS) $(JANSSON_LIBS)
tests_unit_test_players_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_unit_test_players_LDADD = $(UNIT_LIBS) $(MAP_LIBS)
tests_unit_test_properties_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_unit_test_properties_LDADD = $(UNIT_LIBS) $(MAP_LIBS)

# Rebinding and vpadctl.
tests_unit_test_meter_SOURCES = tests/unit/test-meter.c client/vpadctl/meter.c
tests_unit_test_meter_CPPFLAGS = $(AM_CPPFLAGS)
tests_unit_test_meter_LDADD = $(UNIT_LIBS) -lm
tests_unit_test_motion_SOURCES = tests/unit/test-motion.c \
	client/libvpad/rebind/motion.c
tests_unit_test_motion_CPPFLAGS = $(AM_CPPFLAGS)
tests_unit_test_motion_LDADD = $(UNIT_LIBS)

# The library against a real daemon, and the ring.
tests_unit_test_library_LDADD = $(UNIT_LIBS) $(RIG_LIBS)
tests_unit_test_rude_clients_SOURCES = tests/unit/test-rude-clients.c \
	client/libvpad/channel.c
tests_unit_test_rude_clients_CPPFLAGS = $(AM_CPPFLAGS)
tests_unit_test_rude_clients_LDADD = $(UNIT_LIBS) \
	client/libvpad/libprotocol.la $(RIG_LIBS)
# ThreadSanitizer excludes the others, so it builds all its parts itself.
tests_unit_test_ring_SOURCES = tests/unit/test-ring.c tests/unit/main.c \
	daemon/serve/publisher.c client/libvpad/frame.c
tests_unit_test_ring_CPPFLAGS = $(DAEMON_CPPFLAGS)
tests_unit_test_ring_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) \
	-fsanitize=thread
tests_unit_test_ring_LDADD = $(CHECK_LIBS)

# vpad-beat.
SCRATCH_FOLDER_FILES = tests/unit/scratch-folder.c tests/unit/scratch-folder.h
tests_unit_test_beat_audio_SOURCES = tests/unit/test-beat-audio.c \
	$(SCRATCH_FOLDER_FILES)
tests_unit_test_beat_audio_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_unit_test_beat_audio_LDADD = $(UNIT_LIBS) $(BEAT_LIBS)
tests_unit_test_beat_chart_LDADD = $(UNIT_LIBS) $(BEAT_LIBS)
tests_unit_test_beat_judge_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_unit_test_beat_judge_LDADD = $(UNIT_LIBS) $(BEAT_LIBS)
tests_unit_test_beat_library_SOURCES = tests/unit/test-beat-library.c \
	$(SCRATCH_FOLDER_FILES)
tests_unit_test_beat_library_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_unit_test_beat_library_LDADD = $(UNIT_LIBS) $(BEAT_LIBS)
