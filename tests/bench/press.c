/*
 * Time from a uinput write to a blocked reader, through each relay. Under
 * -icount a nanosecond is an instruction. The reader outranks the relay, which
 * outranks the writer, so nothing else runs in between.
 */
#include "config.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/futex.h>

#include "../kernel/uinput.h"
#include "../programs/rig.h"
#include "samples.h"

enum {
	WRITER = 10,
	RELAY = 20,
	READER = 30,
	PACKETS = 1200,
	MAX_CHILDREN = 40,
};

struct path {
	const char *label;
	struct uinput *device;
	int type, code;
	int (*value)(int packet);
	const char *config; /* of pad "bench"; NULL for the stock "beat" */
	bool claim, poll;
	int clients;
};

static struct samples *samples;
static pid_t children[MAX_CHILDREN];
static int child_count;
static struct uinput keyboard, joystick, turntable, mouse;

static void rank(int priority)
{
	if (sched_setscheduler(0, SCHED_FIFO,
			       &(struct sched_param){ priority }))
		err(EXIT_FAILURE, "SCHED_FIFO");
}

static bool become_child(int priority)
{
	pid_t child = fork();

	if (child) {
		children[child_count++] = child;
		return false;
	}
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setpgid(0, 0);
	rank(priority);
	return true;
}

static void await_ready(int count)
{
	while (samples->ready < count)
		usleep(10000);
}

static int toggle(int packet)
{
	return !(packet & 1);
}

/* Seven ticks, to miss extra kernel work that recurs every 16 packets. */
static int back_and_forth(int packet)
{
	return 100 + abs(packet % 14 - 7);
}

static int sweep(int packet)
{
	return 40 + packet % 80;
}

static int nudge(int packet)
{
	return (packet & 1 ? -1 : 1) * (1 + packet % 5);
}

/* Keys keep clear of debounce; a mouse reports at 8 kHz. */
static int64_t measure(const struct path *path)
{
	int pause_us = path->type == EV_KEY   ? 7000
		       : path->type == EV_ABS ? 4000
					      : 125;

	for (int i = 0; i < PACKETS; i++) {
		usleep(pause_us);
		samples->sent_at = clock_now();
		uinput_send(path->device, path->type, path->code,
			    path->value(i));
	}
	if (samples->count < PACKETS / 10)
		errx(EXIT_FAILURE, "%s: only %d arrived", path->label,
		     samples->count);

	int64_t median = samples_quantile(samples, 0.5);
	while (child_count) {
		kill(-children[--child_count], SIGKILL);
		waitpid(children[child_count], NULL, 0);
	}
	samples->ready = samples->count = 0;
	return median;
}

/* Without the grab, the console would handle each key too, at a cost. */
static int open_node(const char *node)
{
	int fd = open(node, O_RDONLY);

	if (fd < 0 || ioctl(fd, EVIOCGRAB, 1))
		err(EXIT_FAILURE, "%s", node);
	return fd;
}

static int64_t read_directly(const struct path *path, const char *node)
{
	if (become_child(READER)) {
		struct input_event events[16];
		int fd = open_node(node);
		struct pollfd ready = { fd, POLLIN, 0 };

		samples->ready = 1;
		while ((!path->poll || poll(&ready, 1, -1) > 0) &&
		       read(fd, events, sizeof(events)) > 0)
			samples_add(samples, clock_now());
		_exit(EXIT_FAILURE);
	}
	await_ready(1);
	return measure(path);
}

/* The least that any daemon could do: one read and one futex. */
static int64_t through_bare_relay(const struct path *path)
{
	struct input_event events[16];

	if (become_child(RELAY)) {
		int fd = open_node(path->device->node);

		samples->ready++;
		while (read(fd, events, sizeof(events)) > 0)
			syscall(SYS_futex, &samples->ready, FUTEX_WAKE, 1);
		_exit(EXIT_FAILURE);
	}
	await_ready(1);
	if (become_child(READER)) {
		samples->ready++;
		while (!syscall(SYS_futex, &samples->ready, FUTEX_WAIT, 2,
				NULL))
			samples_add(samples, clock_now());
		_exit(EXIT_FAILURE);
	}
	await_ready(2);
	return measure(path);
}

/* Runs a command that makes one more uinput device, and reads that. */
static int64_t through_uinput(const struct path *path, const char *command)
{
	char node[32];

	for (int i = 0; snprintf(node, sizeof(node), "/dev/input/event%d", i) &&
			!access(node, F_OK);
	     i++)
		;
	if (become_child(RELAY)) {
		setenv("node", path->device->node, true);
		execl("/bin/sh", "sh", "-c", command, (char *)NULL);
		_exit(EXIT_FAILURE);
	}
	for (int waited = 0; access(node, F_OK); waited++) {
		if (waited == 600)
			errx(EXIT_FAILURE, "%s made no device", path->label);
		usleep(100000);
	}
	sleep(2);

	int64_t median = read_directly(path, node);
	while (!access(node, F_OK))
		usleep(100000);
	return median;
}

static _Noreturn void play(const struct path *path, bool measured)
{
	struct vpad *pad =
		rig_open(path->config ? "bench" : "beat", path->config);
	struct pollfd ready = { path->poll ? vpad_fd(pad) : -1, POLLIN, 0 };

	if (path->claim && vpad_claim(pad, true))
		errx(EXIT_FAILURE, "%s", vpad_error());
	vpad_update(pad);
	samples->ready++;
	for (;;) {
		if (path->poll)
			poll(&ready, 1, -1);
		else
			vpad_wait(pad, -1);
		if (vpad_update(pad) && measured)
			samples_add(samples, clock_now());
	}
}

/* The first client to connect is the last to be woken. */
static int64_t through_vpadd(const struct path *path)
{
	for (int i = 0; i < (path->clients ? path->clients : 1); i++) {
		if (become_child(READER))
			play(path, i == 0);
		await_ready(i + 1);
	}
	return measure(path);
}

static const char *pad_of(int controls)
{
	static char text[2][16384];
	char *config = text[controls > 8];
	int used = sprintf(config, "[pad bench]\nfire = joystick:button1\n");

	for (int i = 1; i < controls; i++)
		used += sprintf(config + used, "c%d = joystick:button%d\n", i,
				2 + i % 11);
	return config;
}

static void compare(const struct path *path, int64_t total, int64_t peer)
{
	int64_t direct = read_directly(path, path->device->node);

	printf("%-38s %6ld %6ld %7ld %7.3f\n", path->label, (long)total,
	       (long)direct, (long)(total - direct),
	       (double)(total - direct) / (double)peer);
}

static void compare_vpadd(int64_t peer)
{
	const struct path paths[] = {
		{ "vpadd: key (target 0.29)", &keyboard, EV_KEY, KEY_Z, toggle,
		  .claim = true },
		{ "vpadd: key, both sides using poll()", &keyboard, EV_KEY,
		  KEY_Z, toggle, .claim = true, .poll = true },
		{ "vpadd: button, pad of 8 controls", &joystick, EV_KEY,
		  BTN_TRIGGER, toggle, .config = pad_of(8) },
		{ "vpadd: button, pad of 256 (within 10%)", &joystick, EV_KEY,
		  BTN_TRIGGER, toggle, .config = pad_of(256) },
		{ "vpadd: turntable reversal", &turntable, EV_ABS, ABS_X,
		  back_and_forth, .config = NULL },
		{ "vpadd: stick", &joystick, EV_ABS, ABS_X, sweep,
		  .config =
			  "[pad bench]\nmove.x = joystick:ABS_X\nmove.y = joystick:ABS_Y" },
		{ "vpadd: 8 kHz mouse as an axis", &mouse, EV_REL, REL_X, nudge,
		  "[pad bench]\naim.axis = mouse:REL_X", .claim = true },
		{ "vpadd: button, last of 8 clients", &joystick, EV_KEY,
		  BTN_TRIGGER, toggle, .clients = 8 },
		{ "vpadd: button, last of 32 clients", &joystick, EV_KEY,
		  BTN_TRIGGER, toggle, .clients = 32 },
	};
	const struct path run = { "vpadctl run: button (target 0.50)",
				  &joystick,
				  EV_KEY,
				  BTN_TRIGGER,
				  toggle,
				  .config = NULL };
	struct rig rig;

	rank(RELAY);
	rig_start(&rig, NULL, RIG_REAL_DEVICES);
	rank(WRITER);
	for (size_t i = 0; i < ARRAY_LENGTH(paths); i++) {
		int64_t total = through_vpadd(&paths[i]);

		sleep(1); /* for the device to be given back */
		compare(&paths[i], total, peer);
	}

	int64_t total =
		through_uinput(&run, "exec vpadctl run beat -- sleep 1000");
	sleep(1);
	compare(&run, total, peer);
	rig_stop(&rig);
}

int main(void)
{
	struct path key = {
		"interception-tools", &keyboard, EV_KEY, KEY_Z, toggle,
		.config = NULL
	};

	samples = samples_create();
	setlinebuf(stdout);
	keyboard = uinput_keyboard();
	joystick = uinput_joystick();
	turntable = uinput_turntable();
	mouse = uinput_mouse();
	rank(WRITER);

	int64_t direct = read_directly(&key, keyboard.node);
	int64_t total = through_uinput(
		&key,
		"$(command -v interception || echo intercept) -g $node | uinput -d $node");

	printf("%-38s %6s %6s %7s %7s\n", "instructions a packet, median",
	       "total", "direct", "added", "of peer");
	compare(&key, total, total - direct);
	key.label = "one read and a futex (the floor)";
	compare(&key, through_bare_relay(&key), total - direct);
	compare_vpadd(total - direct);
	return EXIT_SUCCESS;
}
