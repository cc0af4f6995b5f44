/*
 * replug COUNT: plugs in a joystick, presses a button and unplugs it, over and
 * over, with a game running. Every other one vanishes while vpadd opens it.
 * Fails if anything sticks, or if descriptors, threads or memory grow.
 */
#include "config.h"

#include <err.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../programs/rig.h"
#include "uinput.h"

enum {
	WARM_UP = 20,
	MEMORY_SLACK_KB = 128,
};

struct usage {
	size_t fds, threads;
	long memory_kb;
};

static size_t count_in(pid_t daemon, const char *folder)
{
	char pattern[64];
	glob_t found;

	snprintf(pattern, sizeof(pattern), "/proc/%d/%s/*", daemon, folder);
	if (glob(pattern, 0, NULL, &found))
		errx(EXIT_FAILURE, "vpadd has died");

	size_t count = found.gl_pathc;
	globfree(&found);
	return count;
}

static struct usage usage_at_rest(pid_t daemon, size_t threads)
{
	struct usage usage = { 0 };
	char line[128];

	for (int i = 0; i < 300 && count_in(daemon, "task") > threads; i++)
		usleep(100000);
	usage.threads = count_in(daemon, "task");
	usage.fds = count_in(daemon, "fd");
	snprintf(line, sizeof(line), "/proc/%d/status", daemon);

	FILE *status = fopen(line, "re");
	while (status && fgets(line, sizeof(line), status))
		if (!strncmp(line, "RssAnon:", strlen("RssAnon:")))
			usage.memory_kb =
				strtol(line + strlen("RssAnon:"), NULL, 10);
	if (status)
		fclose(status);
	return usage;
}

static void cycle(struct vpad *pad, int number)
{
	static unsigned seed = 1;
	struct uinput device = uinput_joystick();

	if (number % 2) {
		usleep(rand_r(&seed) % 20000);
		close(device.fd);
		return;
	}
	/* Until this one answers, the events may be of the one before. */
	for (int value = 1; !vpad_held(pad, 0); value = !value) {
		uinput_send(&device, EV_KEY, BTN_TRIGGER, value);
		vpad_wait(pad, 20000000);
		vpad_update(pad);
	}
	close(device.fd);
	rig_await(pad, VPAD_EVENT_DISCONNECT);
	if (vpad_held(pad, 0))
		errx(EXIT_FAILURE, "stuck in cycle %d", number);
}

int main(int argc, char **argv)
{
	int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
	struct rig rig;

	rig_start(&rig, NULL, RIG_REAL_DEVICES);

	struct vpad *pad = rig_open("beat", NULL);
	size_t threads = count_in(rig.daemon, "task");
	for (int i = 0; i < WARM_UP; i++)
		cycle(pad, i);

	struct usage before = usage_at_rest(rig.daemon, threads);
	for (int i = 0; i < count; i++)
		cycle(pad, i);

	struct usage after = usage_at_rest(rig.daemon, threads);
	printf("%d cycles: descriptors %zu to %zu, threads %zu to %zu, memory %ld to %ld kB\n",
	       count, before.fds, after.fds, before.threads, after.threads,
	       before.memory_kb, after.memory_kb);
	vpad_close(pad);
	rig_stop(&rig);
	return after.fds > before.fds || after.threads > threads ||
	       after.memory_kb > before.memory_kb + MEMORY_SLACK_KB;
}
