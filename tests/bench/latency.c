/*
 * Wall-clock times outside the VM, from a FIFO to a client: each press beside a
 * relay of two pipes, and what a game or player waits for now and then.
 */
#include "config.h"

#include <linux/input.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../programs/rig.h"
#include "samples.h"

enum {
	PRESSES = 10000,
	REPEATS = 100,
	MAX_HOGS = 256,
};

static const char config[] =
	"[pad bench]\nfire = joystick:button1\nfire.debounce = 0\n";
static struct samples *samples;
static struct rig rig;

static pid_t start(void (*work)(const int *), const int *fds)
{
	pid_t child = fork();

	if (child)
		return child;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	work(fds);
	_exit(EXIT_SUCCESS);
}

static void stop(pid_t child)
{
	kill(child, SIGKILL);
	waitpid(child, NULL, 0);
}

static void hog(const int *fds)
{
	for (;;)
		clock_now();
}

static void relay(const int *fds)
{
	char text[256];

	for (ssize_t got; (got = read(fds[0], text, sizeof(text))) > 0;)
		if (write(fds[3], text, got) != got)
			return;
}

static void read_pipe(const int *fds)
{
	char text[256];

	samples->ready = 1;
	while (read(fds[2], text, sizeof(text)) > 0)
		samples_add(samples, clock_now());
}

static void read_pad(const int *fds)
{
	struct vpad *pad = rig_open("bench", config);

	rig_await(pad, VPAD_EVENT_CONNECT);
	samples->ready = 1;
	while (vpad_wait(pad, -1) > 0)
		if (vpad_update(pad))
			samples_add(samples, clock_now());
}

static void print(const char *label)
{
	printf("%-44s %8.1f %8.1f", label, samples_quantile(samples, 0.5) / 1e3,
	       samples_quantile(samples, 0.99) / 1e3);
	if (samples->count >= PRESSES)
		printf(" %8.1f", samples_quantile(samples, 0.999) / 1e3);
	putchar('\n');
	samples->ready = samples->count = 0;
}

static void press_through(const struct rig *into, pid_t reader,
			  const char *path, const char *load)
{
	char label[64];

	while (!samples->ready)
		usleep(1000);
	for (int i = 0; i < PRESSES; i++) {
		samples->sent_at = clock_now();
		rig_send(into, 0, EV_KEY, BTN_TRIGGER, !(i % 2));
		do
			usleep(500);
		while (samples->count <= i);
	}
	stop(reader);
	snprintf(label, sizeof(label), "%s, %s", path, load);
	print(label);
}

static void compare(const char *load)
{
	int fds[4];

	if (pipe(fds) || pipe(fds + 2))
		err(EXIT_FAILURE, "pipe");

	pid_t middle = start(relay, fds);
	press_through(&(struct rig){ .fifos = { fds[1] } },
		      start(read_pipe, fds), "a bare pipe relay", load);
	stop(middle);
	press_through(&rig, start(read_pad, NULL), "vpadd", load);
}

static void time_open(void)
{
	for (int i = 0; i < REPEATS; i++) {
		/* Going idle takes the daemon some milliseconds. */
		usleep(50000);
		samples->sent_at = clock_now();

		struct vpad *pad = rig_open("beat", NULL);
		rig_send(&rig, 0, EV_KEY, BTN_TRIGGER, 1);
		rig_await(pad, VPAD_EVENT_PRESS);
		samples_add(samples, clock_now());
		rig_send(&rig, 0, EV_KEY, BTN_TRIGGER, 0);
		rig_await(pad, VPAD_EVENT_RELEASE);
		vpad_close(pad);
	}
	print("vpad_open() of beat to its first press");
}

static void time_hotplug(struct vpad *pad)
{
	for (int i = 0; i < REPEATS; i++) {
		samples->sent_at = clock_now();
		rig_plug(&rig, 1, RIG_JOYSTICK);
		rig_send(&rig, 1, EV_KEY, BTN_TRIGGER, 1);
		rig_await(pad, VPAD_EVENT_PRESS);
		samples_add(samples, clock_now());
		rig_unplug(&rig, 1);
		rig_await(pad, VPAD_EVENT_DISCONNECT);
	}
	print("a FIFO device's arrival to its first press");
}

static void time_reload(struct vpad *pad)
{
	for (int i = 0; i < REPEATS; i++) {
		usleep(5000);
		samples->sent_at = clock_now();
		if (vpad_reload(pad))
			errx(EXIT_FAILURE, "%s", vpad_error());
		samples_add(samples, clock_now());
	}
	print("reloading the stock pads");
}

int main(void)
{
	long cores = sysconf(_SC_NPROCESSORS_ONLN);
	pid_t hogs[MAX_HOGS];
	int count = 0;

	setlinebuf(stdout);
	samples = samples_create();
	rig_start(&rig, NULL, 2);
	rig_plug(&rig, 0, RIG_JOYSTICK);
	printf("%-44s %8s %8s %8s\n", "microseconds", "median", "99%", "99.9%");
	compare("idle");
	while (count < cores && count < MAX_HOGS)
		hogs[count++] = start(hog, NULL);
	compare("every core busy");
	while (count)
		stop(hogs[--count]);
	time_open();

	struct vpad *pad = rig_open("beat", NULL);
	time_hotplug(pad);
	time_reload(pad);
	vpad_close(pad);
	rig_stop(&rig);
	return EXIT_SUCCESS;
}
