check_PROGRAMS += tests/scenarios/beat/run-beat
tests_scenarios_beat_run_beat_CPPFLAGS = $(BEAT_CPPFLAGS)
tests_scenarios_beat_run_beat_LDADD = $(BEAT_LIBS)
TESTS += tests/scenarios/beat/beat.sh
EXTRA_DIST += tests/scenarios/beat/beat.sh tests/scenarios/beat/gauges.txt \
	tests/scenarios/beat/long-notes.txt tests/scenarios/beat/modes.txt \
	tests/scenarios/beat/windows.txt
