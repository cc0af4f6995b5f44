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

static const struct job {
	const char *title, *command;
	bool hotplug; /* since the daemon's last client, so it must scan */
} jobs[] = {
	{ "list", "list", false },
	{ "list after a hotplug", "list", true },
	{ "doctor", "doctor", false },
	{ "doctor --listen 0", "doctor --listen 0", false },
};

/* The least of several runs, each of which finds the daemon idle. */
static double milliseconds(const struct job *job)
{
	int64_t least = NEVER;
	char line[64];

	snprintf(line, sizeof(line), "exec vpadctl %s >/dev/null",
		 job->command);
	for (int i = 0; i < ROUNDS; i++) {
		int status;

		if (job->hotplug)
			close(uinput_mouse().fd);
		usleep(500000);

		int64_t start = vpad_now();
		if (waitpid(rig_spawn(line), &status, 0) < 0 || status)
			errx(EXIT_FAILURE, "vpadctl %s failed", job->command);

		int64_t taken = vpad_now() - start;
		least = taken < least ? taken : least;
	}
	return (double)least / NS_PER_MS;
}

int main(void)
{
	double one[ARRAY_LENGTH(jobs)];
	struct rig rig;

	uinput_joystick();
	rig_start(&rig, NULL, RIG_REAL_DEVICES);
	for (size_t i = 0; i < ARRAY_LENGTH(jobs); i++)
		one[i] = milliseconds(&jobs[i]);
	for (int i = 1; i < MANY; i++)
		uinput_joystick();
	printf("%-20s %10s %10s  ratio (target: under 2)\n", "vpadctl",
	       "1 device", "32 devices");
	for (size_t i = 0; i < ARRAY_LENGTH(jobs); i++) {
		double many = milliseconds(&jobs[i]);

		printf("%-20s %7.1f ms %7.1f ms  %.2f\n", jobs[i].title, one[i],
		       many, many / one[i]);
	}
	rig_stop(&rig);
	return EXIT_SUCCESS;
}
