check_PROGRAMS += tests/scenarios/commands/run-commands
tests_scenarios_commands_run_commands_LDADD = $(LIBVPAD) -lm
TESTS += tests/scenarios/commands/commands.sh
EXTRA_DIST += tests/scenarios/commands/commands.sh \
	tests/scenarios/commands/buffer.txt \
	tests/scenarios/commands/buttons.txt \
	tests/scenarios/commands/charge.txt \
	tests/scenarios/commands/errors.txt \
	tests/scenarios/commands/misses.txt \
	tests/scenarios/commands/motions.txt \
	tests/scenarios/commands/sides.txt \
	tests/scenarios/commands/sticks.txt
