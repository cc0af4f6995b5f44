/*
 * One thread types without pause while a client takes and drops the claim. No
 * press may reach both the client and the desktop, and both must get some.
 */
#include "config.h"

#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../programs/rig.h"
#include "common/clock.h"
#include "uinput.h"

enum {
	ROUNDS = 150,
	MAX_PRESSES = 1 << 20,
};

/* Every reader of a packet gets the same timestamp, so that names a press. */
struct seen {
	int64_t times[MAX_PRESSES];
	int count;
};

static struct seen desktop, client;
static struct uinput keyboard;
static atomic_bool done;
static int typed;

static void note(struct seen *seen, int64_t time)
{
	if (seen->count < MAX_PRESSES)
		seen->times[seen->count++] = time;
}

static void *type(void *data)
{
	int fd = open(keyboard.node, O_RDONLY | O_NONBLOCK);
	struct input_event event;
	unsigned seed = 1;

	if (fd < 0 || ioctl(fd, EVIOCSCLOCKID, &(int){ CLOCK_MONOTONIC }))
		err(EXIT_FAILURE, "%s", keyboard.node);
	for (; !done; typed++) {
		for (int value = 1; value >= 0; value--) {
			uinput_send(&keyboard, EV_KEY, KEY_Z, value);
			usleep(rand_r(&seed) % 600);
		}
		while (read(fd, &event, sizeof(event)) > 0)
			if (event.type == EV_KEY && event.value == 1)
				note(&desktop,
				     event.input_event_sec * NS_PER_SECOND +
					     event.input_event_usec *
						     NS_PER_US);
	}
	return NULL;
}

static void listen_for(struct vpad *pad, int microseconds)
{
	int count;

	usleep(microseconds);
	vpad_update(pad);

	const struct vpad_event *events = vpad_events(pad, &count);
	for (int i = 0; i < count; i++)
		if (events[i].type == VPAD_EVENT_PRESS)
			note(&client, events[i].time_ns);
}

static int count_common(void)
{
	int common = 0;

	for (int i = 0, j = 0; i < desktop.count && j < client.count;) {
		common += desktop.times[i] == client.times[j];
		if (desktop.times[i] < client.times[j])
			i++;
		else
			j++;
	}
	return common;
}

int main(void)
{
	unsigned seed = 2;
	pthread_t typist;
	struct rig rig;

	keyboard = uinput_keyboard();
	rig_start(&rig, "[pad race]\nz = KEY_Z\nz.debounce = 0\n",
		  RIG_REAL_DEVICES);

	struct vpad *pad = rig_open("race", NULL);
	pthread_create(&typist, NULL, type, NULL);
	for (int round = 0; round < 2 * ROUNDS; round++) {
		if (vpad_claim(pad, round % 2 == 0))
			errx(EXIT_FAILURE, "%s", vpad_error());
		listen_for(pad, rand_r(&seed) % 15000);
	}
	done = true;
	pthread_join(typist, NULL);

	int common = count_common();
	bool stuck = vpad_held(pad, 0);
	printf("%d presses: %d to the desktop, %d to the client, %d to both\n",
	       typed, desktop.count, client.count, common);
	vpad_close(pad);
	rig_stop(&rig);
	return common || stuck || !desktop.count || !client.count ||
	       desktop.count + client.count > typed;
}
