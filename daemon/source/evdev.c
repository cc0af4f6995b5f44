#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/clock.h"
#include "evdev.h"
#include "log.h"
#include "reader.h"

enum {
	BUFFER_EVENTS = 256,
};

struct node {
	struct device *device;
	int fd;
	enum vpad_device_state state;
	/* Grabbed, but the desktop may have seen a key go down just before. */
	bool unproven;
	bool spoiled; /* it did, and must see the release too */
	size_t count;
	struct input_event events[BUFFER_EVENTS];
};

static int node_ioctl(const struct node *node, unsigned long request,
		      const void *argument)
{
	return TEMP_FAILURE_RETRY(ioctl(node->fd, request, argument)) < 0
		       ? -errno
		       : 0;
}

/* Also deletes the queued key events, which the state already includes. */
static int snapshot(const struct node *node, struct hardware *hardware,
		    struct input_state *state)
{
	struct libevdev *evdev;
	int error;

	while ((error = libevdev_new_from_fd(node->fd, &evdev)) == -EINTR)
		;
	if (error)
		return error;
	*state = (struct input_state){ 0 };
	for (unsigned code = 0; code < KEY_CNT; code++)
		set_bit(state->keys, code,
			libevdev_get_event_value(evdev, EV_KEY, code));
	for (unsigned code = 0; code < ABS_CNT; code++) {
		const struct input_absinfo *axis =
			libevdev_get_abs_info(evdev, code);

		if (!axis)
			continue;
		hardware->axes[code] = *axis;
		state->axes[code] = axis->value;
		/* An axis that has never reported reads 0. */
		set_bit(&state->known, code, axis->value);
	}
	libevdev_free(evdev);
	return 0;
}

static bool desktop_key_is_down(const struct device *device)
{
	for (unsigned code = 0; code < KEY_CNT; code++)
		if (has_bit(device->input.keys, code) &&
		    hardware_needs_claim(&device->hardware, EV_KEY, code))
			return true;
	return false;
}

static void spoil_grab(struct node *node)
{
	node->device->grabbed_since = NEVER;
	node->unproven = false;
	node->spoiled = true;
}

static void check_grab(struct node *node, int64_t time)
{
	struct device *device = node->device;

	if (node->unproven && time > device->grabbed_since)
		node->unproven = false;
	else if (node->unproven && desktop_key_is_down(device))
		spoil_grab(node);
	if ((node->state == VPAD_DEVICE_WAITING ||
	     node->state == VPAD_DEVICE_BUSY) &&
	    !desktop_key_is_down(device))
		reader_yield();
}

static void deliver(struct node *node, const struct packet *packet)
{
	pthread_mutex_lock(&device_lock);
	reader_deliver(node->device, packet);
	check_grab(node, packet->time);
	pthread_mutex_unlock(&device_lock);
}

static size_t list_changes(const struct input_state *old,
			   const struct input_state *new,
			   struct input_event *events)
{
	size_t count = 0;

	for (unsigned code = 0; code < KEY_CNT; code++)
		if (has_bit(old->keys, code) != has_bit(new->keys, code))
			events[count++] = (struct input_event){
				.type = EV_KEY,
				.code = code,
				.value = has_bit(new->keys, code)
			};
	for (unsigned code = 0; code < ABS_CNT; code++)
		if (old->axes[code] != new->axes[code])
			events[count++] =
				(struct input_event){ .type = EV_ABS,
						      .code = code,
						      .value =
							      new->axes[code] };
	return count;
}

/* After an overflow: skips what is queued, and reports what differs now. */
static OUT_OF_LINE int resync(struct node *node)
{
	struct input_event changes[KEY_CNT + ABS_CNT];
	struct hardware unused;
	struct input_state truth;

	fcntl(node->fd, F_SETFL, O_NONBLOCK);
	reader_yield();
	while (read(node->fd, node->events, sizeof(node->events)) ==
	       sizeof(node->events))
		;
	node->count = 0;

	struct packet packet = { .events = changes, .time = clock_now() };
	int error = snapshot(node, &unused, &truth);
	if (error)
		return error;
	packet.count = list_changes(&node->device->input, &truth, changes);

	pthread_mutex_lock(&device_lock);
	device_sink.gap(node->device, packet.time);
	if (node->unproven)
		spoil_grab(node);
	pthread_mutex_unlock(&device_lock);
	deliver(node, &packet);
	return 0;
}

static int64_t time_of(const struct input_event *event)
{
	return event->input_event_sec * NS_PER_SECOND +
	       event->input_event_usec * NS_PER_US;
}

static int read_packets(void *data)
{
	struct node *node = data;
	struct input_event *start = node->events, *event = start + node->count;
	/* Not read(), which pays for being a cancellation point. */
	ssize_t got = syscall(SYS_read, node->fd, event,
			      (BUFFER_EVENTS - node->count) * sizeof(*event));

	if (got < 0)
		return -errno;
	for (; got > 0; got -= sizeof(*event), event++) {
		if (event->type != EV_SYN)
			continue;
		if (event->code == SYN_REPORT) {
			bool followed = got > (ssize_t)sizeof(*event);

			deliver(node,
				&(struct packet){ start, event - start,
						  time_of(event), followed });
			start = event + 1;
		} else if (event->code == SYN_DROPPED) {
			return resync(node);
		}
	}
	/* A packet that fills the whole buffer is cut there. */
	if (event - start == BUFFER_EVENTS) {
		deliver(node, &(struct packet){ start, BUFFER_EVENTS,
						.time = time_of(start) });
		start = event;
	}
	node->count = event - start;
	memmove(node->events, start, node->count * sizeof(*start));
	return 0;
}

static void ungrab(struct node *node)
{
	pthread_mutex_lock(&device_lock);
	node->device->grabbed_since = NEVER;
	pthread_mutex_unlock(&device_lock);
	node_ioctl(node, EVIOCGRAB, NULL);
	node->state = VPAD_DEVICE_OPEN;
	node->unproven = node->spoiled = false;
}

static void grab(struct node *node)
{
	unsigned long lights;

	if (desktop_key_is_down(node->device)) {
		node->state = VPAD_DEVICE_WAITING;
		return;
	}
	if (node_ioctl(node, EVIOCGRAB, (void *)1)) {
		if (node->state != VPAD_DEVICE_BUSY && errno == EBUSY)
			log_info("%s is grabbed by another program",
				 node->device->hardware.name);
		node->state = VPAD_DEVICE_BUSY;
		return;
	}
	/* This waits for the event lock, and so for any packet under way. */
	node_ioctl(node, EVIOCGLED(sizeof(lights)), &lights);
	node->state = VPAD_DEVICE_GRABBED;
	node->unproven = true;
	pthread_mutex_lock(&device_lock);
	node->device->grabbed_since = clock_now();
	pthread_mutex_unlock(&device_lock);
}

static enum device_need current_need(struct device *device)
{
	pthread_mutex_lock(&device_lock);
	enum device_need need = device->finished ? NEED_NOTHING : device->need;
	pthread_mutex_unlock(&device_lock);
	return need;
}

/* `opened` is the description, the first time after an open. */
static void publish(struct device *device, enum vpad_device_state state,
		    enum device_need served, const struct hardware *opened)
{
	pthread_mutex_lock(&device_lock);
	bool changed = state != device->state || served != device->served;

	device->state = state;
	device->served = served;
	if (!served || state == VPAD_DEVICE_DENIED)
		device->escape_since = device->grabbed_since = NEVER;
	if (opened)
		device_ask(device, ASK_OPEN, opened);
	else if (changed)
		devices_poke();
	pthread_mutex_unlock(&device_lock);
}

static int serve(struct node *node, const struct hardware *opened)
{
	for (enum device_need need;; opened = NULL) {
		need = current_need(node->device);
		if (node->state == VPAD_DEVICE_GRABBED &&
		    (need != NEED_GRAB || node->spoiled))
			ungrab(node);
		if (need == NEED_NOTHING)
			return 0;
		if (need == NEED_READ)
			node->state = VPAD_DEVICE_OPEN;
		else if (node->state != VPAD_DEVICE_GRABBED)
			grab(node);
		publish(node->device, node->state, need, opened);
		if (node->unproven)
			reader_drain(read_packets, node);
		node->unproven = false;
		if (node->spoiled)
			continue;

		int error =
			reader_pump(node->device, node->fd, read_packets, node);
		if (error)
			return error;
	}
}

/* The clock goes first: changing it later would flush the queue. */
static int start(struct node *node, struct hardware *opened)
{
	struct device *device = node->device;
	unsigned long types = 1 << EV_KEY | 1 << EV_REL | 1 << EV_ABS;
	struct input_mask mask = { .codes_size = sizeof(types),
				   .codes_ptr = (uintptr_t)&types };
	struct input_state state;
	int error = node_ioctl(node, EVIOCSCLOCKID, &(int){ CLOCK_MONOTONIC });

	if (error || (error = node_ioctl(node, EVIOCSMASK, &mask)) ||
	    (error = snapshot(node, opened, &state)))
		return error;
	pthread_mutex_lock(&device_lock);
	device->input = state;
	if (has_bit(state.keys, KEY_ESC))
		device->escape_since = clock_now();
	pthread_mutex_unlock(&device_lock);
	return 0;
}

/* Node names are reused, so ask sysfs whether this is still the same device. */
static bool is_gone(const struct device *device)
{
	return access(device->syspath, F_OK) && errno == ENOENT;
}

static int open_and_serve(struct device *device)
{
	struct node node = { .device = device, .state = VPAD_DEVICE_OPEN };
	struct hardware opened = { 0 };

	node.fd = TEMP_FAILURE_RETRY(
		open(device->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC));

	int error = node.fd < 0 ? -errno : 0;
	if (is_gone(device))
		error = -ENODEV;
	if (!error && !(error = start(&node, &opened)))
		error = serve(&node, &opened);

	/* close() is slow, so the news goes first. */
	if (error == -ENODEV) {
		pthread_mutex_lock(&device_lock);
		device->finished = true;
		device_ask(device, ASK_VANISH, NULL);
		pthread_mutex_unlock(&device_lock);
	}
	if (!error || error == -ENODEV)
		publish(device, VPAD_DEVICE_IDLE, NEED_NOTHING, NULL);
	if (node.fd >= 0)
		close(node.fd);
	return error == -ENODEV ? 0 : error;
}

void evdev_run(struct device *device)
{
	int last_error = 0;

	while (current_need(device)) {
		int error = open_and_serve(device);

		if (error && error != last_error)
			log_error("cannot read %s (%s): %s", device->path,
				  device->hardware.name, strerror(-error));
		last_error = error;
		if (error) {
			publish(device, VPAD_DEVICE_DENIED,
				current_need(device), NULL);
			sleep(1);
		}
	}
	publish(device, VPAD_DEVICE_IDLE, NEED_NOTHING, NULL);
}
