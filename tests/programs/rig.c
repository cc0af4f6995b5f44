#include "config.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/macros.h"
#include "rig.h"

#define PATIENCE (60 * NS_PER_SECOND)

static const char *const descriptions[] = {
	[RIG_KEYBOARD] = "N: Rig Keyboard\n"
			 "B: 01 fe ff ff ff ff ff ff ff ff ff ff ff ff ff\n",
	[RIG_JOYSTICK] =
		"N: Rig Joystick with a name that takes several slots\n"
		"B: 01 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00\n"
		"B: 01 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00\n"
		"B: 01 00 00 00 00 ff ff\n"
		"A: 00 -100 100 0 0\nA: 01 -100 100 0 0\n"
		"A: 02 0 255 0 0\n",
};

static const char *path_in(const struct rig *rig, const char *name, int number)
{
	static char path[PATH_MAX];

	snprintf(path, sizeof(path), number < 0 ? "%s/%s" : "%s/%s%d",
		 rig->folder, name, number);
	return path;
}

pid_t rig_spawn(const char *command)
{
	pid_t child = fork();

	if (child < 0)
		err(EXIT_FAILURE, "fork");
	if (child)
		return child;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	execl("/bin/sh", "sh", "-c", command, (char *)NULL);
	_exit(127);
}

void rig_write_config(const struct rig *rig, const char *config)
{
	FILE *file = fopen(path_in(rig, "rig.conf", -1), "we");

	if (!file || fputs(config, file) < 0 || fclose(file))
		err(EXIT_FAILURE, "rig.conf");
}

void rig_restart(struct rig *rig)
{
	char command[4096];
	int64_t deadline = vpad_now() + PATIENCE;
	struct vpad *probe;
	int used = snprintf(command, sizeof(command), "exec vpadd -c \"%s\" %s",
			    access(path_in(rig, "rig.conf", -1), F_OK)
				    ? "$top_srcdir/conf"
				    : rig->folder,
			    rig->fifo_count < 0 ? "" : "--no-devices");

	for (int i = 0; i < rig->fifo_count; i++) {
		rig_unplug(rig, i);
		used += snprintf(command + used, sizeof(command) - used,
				 " --input %s", path_in(rig, "fifo", i));
	}
	snprintf(command + used, sizeof(command) - used, " 2>>%s",
		 path_in(rig, "log", -1));
	rig->daemon = rig_spawn(command);
	while (vpad_open(NULL, NULL, &probe)) {
		if (vpad_now() > deadline ||
		    waitpid(rig->daemon, NULL, WNOHANG))
			errx(EXIT_FAILURE, "vpadd did not start; see %s",
			     path_in(rig, "log", -1));
		usleep(2000);
	}
	vpad_close(probe);
}

void rig_start(struct rig *rig, const char *config, int fifo_count)
{
	*rig = (struct rig){ "/tmp/vpad-rig-XXXXXX", .fifo_count = fifo_count };
	if (!mkdtemp(rig->folder))
		err(EXIT_FAILURE, "mkdtemp");
	setenv("VPAD_SOCKET", path_in(rig, "socket", -1), true);
	setenv("XDG_CONFIG_HOME", rig->folder, true);
	unsetenv("SDL_GAMECONTROLLERCONFIG");
	unsetenv("SDL_GAMECONTROLLERCONFIG_FILE");
	if (config)
		rig_write_config(rig, config);
	for (int i = 0; i < fifo_count; i++) {
		rig->fifos[i] = -1;
		if (mkfifo(path_in(rig, "fifo", i), 0600))
			err(EXIT_FAILURE, "mkfifo");
	}
	rig_restart(rig);
}

void rig_kill(struct rig *rig, int signal_number)
{
	int status = 0;

	kill(rig->daemon, signal_number);
	TEMP_FAILURE_RETRY(waitpid(rig->daemon, &status, 0));
	rig->daemon = 0;
	/* A sanitizer's finding shows here. */
	if (signal_number == SIGTERM && status)
		errx(EXIT_FAILURE, "vpadd ended badly; see %s",
		     path_in(rig, "log", -1));
}

void rig_stop(struct rig *rig)
{
	char command[64];

	if (rig->daemon)
		rig_kill(rig, SIGTERM);
	for (int i = 0; i < rig->fifo_count; i++)
		rig_unplug(rig, i);
	snprintf(command, sizeof(command), "rm -r %s", rig->folder);
	waitpid(rig_spawn(command), NULL, 0);
}

void rig_plug(struct rig *rig, int fifo, enum rig_device device)
{
	rig->fifos[fifo] =
		open(path_in(rig, "fifo", fifo), O_WRONLY | O_CLOEXEC);
	if (dprintf(rig->fifos[fifo], "%sE: 0 0 0 0\n", descriptions[device]) <
	    0)
		err(EXIT_FAILURE, "plugging in");
}

void rig_unplug(struct rig *rig, int fifo)
{
	if (rig->fifos[fifo] >= 0)
		close(rig->fifos[fifo]);
	rig->fifos[fifo] = -1;
}

void rig_send(const struct rig *rig, int fifo, int type, int code, int value)
{
	char text[64];
	int size = snprintf(text, sizeof(text), "E: 0 %x %x %d\nE: 0 0 0 0\n",
			    type, code, value);

	if (write(rig->fifos[fifo], text, size) != size)
		err(EXIT_FAILURE, "sending");
}

struct vpad *rig_open(const char *name, const char *config)
{
	struct vpad *pad;

	if (vpad_open(name, config, &pad))
		errx(EXIT_FAILURE, "%s", vpad_error());
	return pad;
}

struct vpad_event rig_await(struct vpad *pad, enum vpad_event_type type)
{
	for (int count;;) {
		if (!vpad_wait(pad, PATIENCE))
			errx(EXIT_FAILURE, "no event of type %d came", type);
		vpad_update(pad);

		const struct vpad_event *events = vpad_events(pad, &count);
		for (int i = 0; i < count; i++)
			if (events[i].type == type)
				return events[i];
	}
}
