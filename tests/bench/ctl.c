/* The time that vpadctl list and doctor take with 1 joystick and with 32. */
#include "config.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../kernel/uinput.h"
#include "../programs/rig.h"
#include "common/macros.h"

enum {
	MANY = 32,
	ROUNDS = 5,
};

static const char *const commands[] = { "list", "doctor", "doctor --listen 0" };

/* The least of several runs, each of which finds the daemon idle. */
static double milliseconds(const char *command)
{
	int64_t least = NEVER;
	char line[64];

	snprintf(line, sizeof(line), "exec vpadctl %s >/dev/null", command);
	for (int i = 0; i < ROUNDS; i++) {
		int status;

		sleep(1);

		int64_t start = vpad_now();
		if (waitpid(rig_spawn(line), &status, 0) < 0 || status)
			errx(EXIT_FAILURE, "vpadctl %s failed", command);

		int64_t taken = vpad_now() - start;
		least = taken < least ? taken : least;
	}
	return (double)least / NS_PER_MS;
}

int main(void)
{
	double one[ARRAY_LENGTH(commands)];
	struct rig rig;

	uinput_joystick();
	rig_start(&rig, NULL, RIG_REAL_DEVICES);
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++)
		one[i] = milliseconds(commands[i]);
	for (int i = 1; i < MANY; i++)
		uinput_joystick();
	printf("%-20s %10s %10s  ratio (target: under 2)\n", "vpadctl",
	       "1 device", "32 devices");
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		double many = milliseconds(commands[i]);

		printf("%-20s %7.1f ms %7.1f ms  %.2f\n", commands[i], one[i],
		       many, many / one[i]);
	}
	rig_stop(&rig);
	return EXIT_SUCCESS;
}
