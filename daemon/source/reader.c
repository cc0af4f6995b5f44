#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/clock.h"
#include "reader.h"

/* Harmless if anyone else sends it, and debuggers pass it on. */
#define INTERRUPT SIGURG

enum {
	STACK_SIZE = 256 << 10,
	/* Enough for any kernel queue, yet a flood cannot starve an ungrab. */
	MAX_DRAIN_STEPS = 64,
};

static _Thread_local volatile sig_atomic_t interrupted;
static _Thread_local volatile sig_atomic_t blocking_fd = -1;
static _Thread_local timer_t alarm_clock;
static _Thread_local int64_t alarm_time;

static void on_interrupt(int number)
{
	int saved = errno;

	interrupted = true;
	if (blocking_fd >= 0)
		fcntl(blocking_fd, F_SETFL, O_NONBLOCK);
	errno = saved;
}

void readers_init(void)
{
	struct sigaction action = { .sa_handler = on_interrupt,
				    .sa_flags = SA_RESTART };

	sigaction(INTERRUPT, &action, NULL);
}

void reader_interrupt(pthread_t thread)
{
	pthread_kill(thread, INTERRUPT);
}

static void *run(void *data)
{
	struct device *device = data;
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
				  .sigev_signo = INTERRUPT,
				  ._sigev_un._tid = gettid() };

	/* It fails only for want of memory; without it, keys could stick. */
	while (timer_create(CLOCK_MONOTONIC, &event, &alarm_clock))
		sleep(1);
	alarm_time = NEVER;
	device->run(device);
	timer_delete(alarm_clock);

	pthread_mutex_lock(&device_lock);
	device->running = false;
	devices_poke();
	pthread_mutex_unlock(&device_lock);
	return NULL;
}

int reader_start(struct device *device)
{
	pthread_attr_t attributes;

	pthread_attr_init(&attributes);
	pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);

	int error = pthread_create(&device->thread, &attributes, run, device);
	pthread_attr_destroy(&attributes);
	return -error;
}

void reader_yield(void)
{
	interrupted = true;
}

void reader_wake_by(int64_t deadline)
{
	if (deadline >= alarm_time)
		return;

	struct itimerspec when = clock_alarm(deadline);
	alarm_time = deadline;
	timer_settime(alarm_clock, TIMER_ABSTIME, &when, NULL);
}

static void track_escape(struct device *device, int64_t time)
{
	bool down = has_bit(device->input.keys, KEY_ESC);

	device->escape_since = down ? time : NEVER;
	if (down)
		device_sink.escape(device_sink.data, time);
	devices_poke();
}

static OUT_OF_LINE void take_slot_on_press(struct device *device,
					   const struct packet *packet)
{
	if (packet_presses_button(packet, &device->hardware)) {
		device->awaits_press = false;
		device_ask(device, ASK_SLOT, NULL);
	}
}

/* The clients are awake by now, so this costs them no time. */
static OUT_OF_LINE void track_state(struct device *device,
				    const struct packet *packet)
{
	for (size_t i = 0; i < packet->count; i++) {
		const struct input_event *event = &packet->events[i];

		input_state_apply(&device->input, event);
		if (event->type == EV_KEY && event->code == KEY_ESC &&
		    event->value != KEY_VALUE_REPEAT)
			track_escape(device, packet->time);
	}
}

void reader_deliver(struct device *device, const struct packet *packet)
{
	if (device->awaits_press)
		take_slot_on_press(device, packet);
	reader_wake_by(device_sink.packet(device, packet));
	track_state(device, packet);
}

int reader_drain(reader_step *step, void *data)
{
	int error = 0;

	for (int i = 0; i < MAX_DRAIN_STEPS && (!error || error == -EINTR); i++)
		error = step(data);
	return error == -EINTR ? 0 : error;
}

static int64_t expire(struct device *device, int64_t now)
{
	pthread_mutex_lock(&device_lock);
	int64_t deadline = device_sink.expire(device, now);
	pthread_mutex_unlock(&device_lock);
	return deadline;
}

int reader_pump(struct device *device, int fd, reader_step *step, void *data)
{
	int error = 0;

	blocking_fd = fd;
	fcntl(fd, F_SETFL, 0);
	while (!error && !interrupted)
		error = step(data);
	blocking_fd = -1;
	interrupted = false;
	fcntl(fd, F_SETFL, O_NONBLOCK);
	if (error && error != -EAGAIN && error != -EINTR)
		return error;

	/* A timer is due only once no earlier packet can still be unread. */
	int64_t now = clock_now();
	error = reader_drain(step, data);
	if (error && error != -EAGAIN)
		return error;
	alarm_time = NEVER;
	reader_wake_by(expire(device, error ? now : INT64_MIN));
	return 0;
}

void reader_run_out(struct device *device)
{
	for (int64_t next; (next = expire(device, clock_now())) != NEVER;) {
		struct timespec until = clock_timespec(next);

		clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
	}
}
