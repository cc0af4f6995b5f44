/*
 * load [--uinput] [--no-gaps] RATE SECONDS: 16 devices at RATE packets a second
 * each (0 for flat out) to 32 clients, and to one more that stalls. Fails if a
 * press is lost with no gap, invented or out of order; with --no-gaps, at any
 * gap too.
 */
#include "config.h"

#include <err.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../kernel/uinput.h"
#include "common/clock.h"
#include "rig.h"

enum {
	DEVICES = 16,
	CLIENTS = 32,
	STALLED = CLIENTS,
	/* Each device presses these in turn, so a swap or a loss shows. */
	BUTTONS = 3,
	FIRST_PRODUCT = 0x100,
};

struct tally {
	long presses, counted, gaps, faults;
	int next[DEVICES]; /* the edge that is due */
	int64_t latest[DEVICES];
	int ended;
};

static struct {
	atomic_int ready, go;
	struct tally tallies[CLIENTS + 1];
} * shared;

static struct rig rig;
static struct uinput nodes[DEVICES];
static bool real;

static void send_key(int device, int button, int value)
{
	if (real)
		uinput_send(&nodes[device], EV_KEY, BTN_TRIGGER + button,
			    value);
	else
		rig_send(&rig, device, EV_KEY, BTN_TRIGGER + button, value);
}

static void start_daemon(void)
{
	char *config;
	size_t size;
	FILE *text = open_memstream(&config, &size);

	for (int i = 0; i < DEVICES; i++) {
		fprintf(text, "[device d%d]\nid = 1209:%x\n[pad load]\n", i,
			FIRST_PRODUCT + i);
		for (int j = 0; j <= BUTTONS; j++)
			fprintf(text,
				"c%d_%d = d%d:button%d\nc%d_%d.debounce = 0\n",
				i, j, i, j + 1, i, j);
	}
	fclose(text);
	rig_start(&rig, config, real ? RIG_REAL_DEVICES : DEVICES);
	free(config);
}

static void plug_all(void)
{
	for (int i = 0; i < DEVICES; i++) {
		struct hardware pad = { .name = "Load",
					.id = { BUS_USB, 0x1209,
						FIRST_PRODUCT + i, 1 } };

		pad.keys[BTN_TRIGGER / 64] = UINT64_C(0xff) << BTN_TRIGGER % 64;
		if (real) {
			nodes[i] = uinput_create(&pad);
			continue;
		}
		rig_plug(&rig, i, RIG_JOYSTICK);
		dprintf(rig.fifos[i], "I: 3 1209 %x 1\nE: 0 0 0 0\n",
			pad.id.product);
	}
}

static void check_edge(struct tally *tally, const struct vpad_event *event)
{
	int device = event->control / (BUTTONS + 1);
	int button = event->control % (BUTTONS + 1);
	int edge = 2 * button + (event->type == VPAD_EVENT_RELEASE);

	if (button == BUTTONS) {
		tally->ended++;
		return;
	}
	tally->presses += event->type == VPAD_EVENT_PRESS;
	if (!tally->gaps && (edge != tally->next[device] ||
			     event->time_ns < tally->latest[device]))
		tally->faults++;
	tally->next[device] = (edge + 1) % (2 * BUTTONS);
	tally->latest[device] = event->time_ns;
}

static int play_frame(struct vpad *pad, struct tally *tally)
{
	int count, connects = 0;

	vpad_wait(pad, -1);
	vpad_update(pad);

	const struct vpad_event *events = vpad_events(pad, &count);
	for (int i = 0; i < count; i++) {
		connects += events[i].type == VPAD_EVENT_CONNECT;
		tally->gaps += events[i].type == VPAD_EVENT_GAP;
		if (events[i].control >= 0)
			check_edge(tally, &events[i]);
	}
	for (int i = 0; i < DEVICES * (BUTTONS + 1); i++) {
		if (i % (BUTTONS + 1) == BUTTONS)
			continue;
		tally->counted += vpad_pressed(pad, i);
		tally->faults += tally->ended == DEVICES && vpad_held(pad, i);
	}
	return connects;
}

static _Noreturn void be_client(int number)
{
	struct vpad *pad = rig_open("load", NULL);
	struct tally *tally = &shared->tallies[number];

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (int connects = 0; connects < DEVICES;)
		connects += play_frame(pad, tally);
	shared->ready++;
	while (number == STALLED && !shared->go)
		usleep(50000);
	while (tally->ended < DEVICES)
		play_frame(pad, tally);
	_exit(EXIT_SUCCESS);
}

/* Returns how many presses there were. */
static long send_all(int rate, double seconds)
{
	int64_t start = clock_now(),
		length = (int64_t)(seconds * NS_PER_SECOND);
	long tick = 0;

	for (; tick % 2 ||
	       (rate ? tick < rate * seconds : clock_now() - start < length);
	     tick++) {
		struct timespec due = clock_timespec(
			rate ? start + tick * NS_PER_SECOND / rate : 0);

		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
		for (int i = 0; i < DEVICES; i++)
			send_key(i, (int)(tick / 2 % BUTTONS), !(tick % 2));
	}
	printf("%s, %d devices at %.0f Hz to %d clients: ",
	       real ? "uinput" : "FIFOs", DEVICES,
	       (double)tick * NS_PER_SECOND / (double)(clock_now() - start),
	       CLIENTS);
	for (int i = 0; i < DEVICES; i++)
		send_key(i, BUTTONS, 1);
	return tick / 2 * DEVICES;
}

static bool judge(long sent, bool gaps_allowed)
{
	const struct tally *stalled = &shared->tallies[STALLED];
	int whole = 0, gapped = 0;

	for (int i = 0; i < CLIENTS; i++) {
		const struct tally *tally = &shared->tallies[i];

		/* Only the kernel's own overflow loses count of presses. */
		if (tally->faults || tally->counted > sent ||
		    (tally->counted < sent && !(real && tally->gaps)))
			continue;
		whole += !tally->gaps && tally->presses == sent;
		gapped += tally->gaps > 0;
	}
	printf("%ld presses; %d clients got each in order, %d were told of a gap, %d got it wrong; the stalled one had %ld gap and counted %ld\n",
	       sent, whole, gapped, CLIENTS - whole - gapped, stalled->gaps,
	       stalled->counted);
	return whole + (gaps_allowed ? gapped : 0) == CLIENTS &&
	       !stalled->faults && stalled->gaps &&
	       (real || stalled->counted == sent);
}

int main(int argc, char **argv)
{
	bool gaps_allowed = true;
	pid_t clients[CLIENTS + 1];

	for (argv++, argc--; argc > 2; argv++, argc--) {
		real |= !strcmp(*argv, "--uinput");
		gaps_allowed &= strcmp(*argv, "--no-gaps") != 0;
	}
	if (argc != 2)
		errx(2, "usage: load [--uinput] [--no-gaps] RATE SECONDS");
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
		      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	start_daemon();
	for (int i = 0; i <= CLIENTS; i++)
		if (!(clients[i] = fork()))
			be_client(i);
	plug_all();
	while (shared->ready <= CLIENTS)
		usleep(10000);

	long sent =
		send_all((int)strtol(argv[0], NULL, 10), strtod(argv[1], NULL));
	for (int i = 0; i <= CLIENTS; i++) {
		shared->go = i == STALLED;
		waitpid(clients[i], NULL, 0);
	}
	rig_stop(&rig);
	return judge(sent, gaps_allowed) ? EXIT_SUCCESS : EXIT_FAILURE;
}
