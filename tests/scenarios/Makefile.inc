# "run" describes the form of a scenario.
SCENARIOS = tests/scenarios/axes.scenario tests/scenarios/config.scenario \
	tests/scenarios/devices.scenario tests/scenarios/edges.scenario \
	tests/scenarios/gamepads.scenario tests/scenarios/scratch.scenario \
	tests/scenarios/sticks.scenario tests/scenarios/stock.scenario \
	tests/scenarios/turntable.scenario tests/scenarios/accuracy.sh \
	tests/scenarios/captures.sh tests/scenarios/runner.sh
TEST_EXTENSIONS += .scenario
SCENARIO_LOG_COMPILER = $(top_srcdir)/tests/scenarios/run
TESTS += $(SCENARIOS)
EXTRA_DIST += $(SCENARIOS) tests/scenarios/devices tests/scenarios/run
