/* Turns raw events into gestures: one for each thing that the player does. */
#include "config.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "common/clock.h"
#include "failure.h"
#include "motion.h"
#include "pad.h"

/* A mouse or wheel that pauses this long has ended its gesture. */
#define MOUSE_PAUSE (250 * NS_PER_MS)
/* What is held for longer is stuck, and must not block all else. */
#define LONGEST_HOLD (3 * NS_PER_SECOND)

enum {
	MOUSE_DISTANCE = 120, /* counts; a knock on the desk gives fewer */
	QUEUE_SIZE = 16,
};

struct tracker {
	struct tracker *next;
	struct vpad_device *list; /* that `device` lies in; ours, or NULL */
	bool stale;
	const struct vpad_device *device;
	struct motion axes[ABS_CNT];
	const struct vpad_input *pressed;  /* in the packet in hand */
	const struct vpad_input *deferred; /* perhaps a trigger's own switch */
	int64_t moved[REL_CNT], moved_at;
	bool moved_spent;

	/* The last gesture, until it is let go. */
	const struct vpad_input *held;
	int64_t held_since;
};

struct vpad_capture {
	struct vpad *pad;
	unsigned kinds, old_watch;
	int64_t since;
	struct tracker *trackers;
	struct vpad_gesture queue[QUEUE_SIZE];
	int queued;
};

static struct tracker *find_tracker(const struct vpad_capture *capture, int id)
{
	struct tracker *tracker = capture->trackers;

	while (tracker && (tracker->stale || tracker->device->id != id))
		tracker = tracker->next;
	return tracker;
}

static const struct vpad_input *find_input(const struct vpad_device *device,
					   unsigned type, unsigned code)
{
	for (int i = 0; i < device->input_count; i++)
		if (device->inputs[i].type == type &&
		    device->inputs[i].code == code)
			return &device->inputs[i];
	return NULL;
}

static void forget_devices(struct vpad_capture *capture)
{
	for (struct tracker *tracker; (tracker = capture->trackers);) {
		capture->trackers = tracker->next;
		free(tracker->list);
		free(tracker);
	}
}

/* An axis's range is known only once its device is open. */
static int learn_devices(struct vpad_capture *capture)
{
	struct vpad_device *list;
	int count = vpad_list_devices(capture->pad, &list);
	struct vpad_device *unowned = list;

	for (int i = 0; i < count; i++) {
		if (list[i].state == VPAD_DEVICE_IDLE ||
		    find_tracker(capture, list[i].id))
			continue;

		struct tracker *tracker = calloc(1, sizeof(*tracker));
		if (!tracker) {
			count = fail(ENOMEM, "out of memory");
			break;
		}
		tracker->next = capture->trackers;
		tracker->list = unowned;
		tracker->device = &list[i];
		for (int j = 0; j < list[i].input_count; j++)
			if (list[i].inputs[j].type == EV_ABS)
				motion_init(
					&tracker->axes[list[i].inputs[j].code],
					&list[i].inputs[j]);
		capture->trackers = tracker;
		unowned = NULL;
	}
	free(unowned);
	return count < 0 ? count : 0;
}

/* The kind of device that an input counts as, or 0 if it cannot be bound. */
static unsigned input_kind(const struct vpad_input *input)
{
	if (!input->needs_claim)
		return VPAD_DEVICE_JOYSTICK;
	if (input->type == EV_REL)
		return input->code <= REL_WHEEL ? VPAD_DEVICE_MOUSE : 0;
	if (input->type != EV_KEY)
		return 0;
	if (input->code >= BTN_MOUSE && input->code < BTN_JOYSTICK)
		return VPAD_DEVICE_MOUSE;
	return !strncmp(input->name, "KEY_", 4) ? VPAD_DEVICE_KEYBOARD : 0;
}

static void spend_axes(struct tracker *tracker)
{
	for (int code = 0; code < ABS_CNT; code++)
		tracker->axes[code].spent |=
			motion_active(&tracker->axes[code]);
}

static void label(struct vpad_gesture *gesture, const struct vpad_input *input)
{
	static const char *const ways[2][2] = { { "left", "right" },
						{ "up", "down" } };
	bool rose = gesture->direction > 0;

	if (input->type == EV_ABS &&
	    (input->code == ABS_HAT0X || input->code == ABS_HAT0Y))
		snprintf(gesture->label, sizeof(gesture->label), "Hat %s",
			 ways[input->code - ABS_HAT0X][rose]);
	else if (!gesture->direction || gesture->kind == VPAD_GESTURE_TRIGGER)
		snprintf(gesture->label, sizeof(gesture->label), "%s",
			 input->label);
	else
		snprintf(gesture->label, sizeof(gesture->label), "%s %c",
			 input->label, rose ? '+' : '-');
}

static void take(struct vpad_capture *capture, struct tracker *tracker,
		 const struct vpad_input *input, struct vpad_gesture gesture,
		 int64_t now)
{
	gesture.device = tracker->device->id;
	gesture.device_kind = input_kind(input);
	gesture.input_type = input->type;
	gesture.input_code = input->code;
	label(&gesture, input);
	if (capture->queued < QUEUE_SIZE)
		capture->queue[capture->queued++] = gesture;
	tracker->pressed = tracker->deferred = NULL;
	tracker->held = input->type == EV_REL ? NULL : input;
	tracker->held_since = now;
	spend_axes(tracker);
}

static void move(struct vpad_capture *capture, struct tracker *tracker,
		 const struct vpad_input *input, const struct vpad_event *event)
{
	bool wheel = input->code == REL_WHEEL || input->code == REL_HWHEEL;

	if (event->time_ns - tracker->moved_at > MOUSE_PAUSE) {
		memset(tracker->moved, 0, sizeof(tracker->moved));
		tracker->moved_spent = false;
	}
	tracker->moved_at = event->time_ns;

	int64_t moved = tracker->moved[input->code] += event->value;
	if (tracker->moved_spent || llabs(moved) < (wheel ? 1 : MOUSE_DISTANCE))
		return;
	tracker->moved_spent = true;
	take(capture, tracker, input,
	     (struct vpad_gesture){ .kind = wheel ? VPAD_GESTURE_WHEEL
						  : VPAD_GESTURE_MOUSE,
				    .direction = moved < 0 ? -1 : 1 },
	     event->time_ns);
}

static void switch_key(struct vpad_capture *capture, struct tracker *tracker,
		       const struct vpad_input *input,
		       const struct vpad_event *event)
{
	if (event->value) {
		if (!tracker->pressed)
			tracker->pressed = input;
		return;
	}
	if (input == tracker->deferred)
		take(capture, tracker, input, (struct vpad_gesture){ 0 },
		     event->time_ns);
	if (input == tracker->held)
		tracker->held = NULL;
}

/* A stick never moves along one axis alone, so only the furthest counts. */
static void judge_axes(struct vpad_capture *capture, struct tracker *tracker,
		       int64_t now)
{
	struct vpad_gesture gesture = { 0 };
	struct motion *leader = tracker->axes;

	for (int code = 1; code < ABS_CNT; code++)
		if (motion_extent(&tracker->axes[code]) > motion_extent(leader))
			leader = &tracker->axes[code];
	if (!motion_verdict(leader, now, &gesture))
		return;
	take(capture, tracker,
	     find_input(tracker->device, EV_ABS, leader - tracker->axes),
	     gesture, now);
	leader->spent = true;
}

static void age(struct vpad_capture *capture, struct tracker *tracker,
		int64_t now)
{
	if (!tracker->held && !tracker->stale)
		judge_axes(capture, tracker, now);
	for (int code = 0; code < ABS_CNT; code++)
		motion_age(&tracker->axes[code], now);

	const struct vpad_input *held = tracker->held;
	if (held &&
	    (now - tracker->held_since > LONGEST_HOLD ||
	     (held->type == EV_ABS && !tracker->axes[held->code].spent)))
		tracker->held = NULL;
}

static void end_packet(struct vpad_capture *capture, struct tracker *tracker,
		       int64_t now)
{
	const struct vpad_input *pressed = tracker->pressed;

	tracker->pressed = NULL;
	if (tracker->held) {
		spend_axes(tracker);
		return;
	}
	for (int code = 0; pressed && code < ABS_CNT; code++) {
		if (motion_pulling(&tracker->axes[code])) {
			tracker->deferred = pressed;
			pressed = NULL;
		}
	}
	if (pressed)
		take(capture, tracker, pressed, (struct vpad_gesture){ 0 },
		     now);
}

static void feed(struct vpad_capture *capture, struct tracker *tracker,
		 const struct vpad_event *event, bool starts_packet)
{
	const struct vpad_input *input = find_input(
		tracker->device, event->input_type, event->input_code);

	if (starts_packet)
		age(capture, tracker, event->time_ns);
	if (event->input_type == EV_SYN)
		end_packet(capture, tracker, event->time_ns);
	else if (!input || !(input_kind(input) & capture->kinds))
		return;
	else if (input->type == EV_KEY)
		switch_key(capture, tracker, input, event);
	else if (input->type == EV_REL)
		move(capture, tracker, input, event);
	else
		motion_report(&tracker->axes[input->code], event->value,
			      event->time_ns);
}

static int feed_frame(struct vpad_capture *capture)
{
	int count, error = 0;
	const struct vpad_event *events = vpad_events(capture->pad, &count);
	bool starts_packet = true;

	for (const struct vpad_event *event = events; event < events + count;
	     event++) {
		struct tracker *tracker = find_tracker(capture, event->device);

		if (event->time_ns < capture->since &&
		    event->type != VPAD_EVENT_GAP)
			continue;
		if (event->type == VPAD_EVENT_ESCAPE) {
			capture->queued = 0;
			return fail(ECANCELED, "Escape cannot be bound");
		}
		if (event->type == VPAD_EVENT_GAP) {
			/* What we knew is stale, and ids may have changed. */
			forget_devices(capture);
			capture->since = clock_now();
			return learn_devices(capture);
		}
		/* It has gone, or we listed it before it could be opened. */
		if (event->device_name && tracker)
			tracker->stale = true;
		if (event->type == VPAD_EVENT_CONNECT)
			error = learn_devices(capture);
		if (event->type == VPAD_EVENT_RAW && tracker) {
			feed(capture, tracker, event, starts_packet);
			starts_packet = event->input_type == EV_SYN;
		}
	}
	return error;
}

int vpad_capture_update(struct vpad_capture *capture,
			struct vpad_gesture *gesture)
{
	int error = feed_frame(capture);
	int64_t now = clock_now();

	if (error)
		return error;
	for (struct tracker *tracker = capture->trackers; tracker;
	     tracker = tracker->next)
		age(capture, tracker, now);
	if (!capture->queued)
		return 0;
	*gesture = capture->queue[0];
	memmove(capture->queue, capture->queue + 1,
		--capture->queued * sizeof(*gesture));
	return 1;
}

int vpad_capture_new(struct vpad *pad, unsigned kinds,
		     struct vpad_capture **capture)
{
	struct vpad_capture *made = malloc(sizeof(*made));
	unsigned mice = kinds & VPAD_DEVICE_MOUSE ? VPAD_WATCH_MICE : 0;

	*capture = NULL;
	if (!made)
		return fail(ENOMEM, "out of memory");
	*made = (struct vpad_capture){ .pad = pad,
				       .kinds = kinds,
				       .old_watch = pad->watch };

	int error = vpad_watch_devices(pad, pad->watch | VPAD_WATCH_RAW | mice);
	made->since = clock_now();
	if (error || (error = learn_devices(made)))
		vpad_capture_free(made);
	else
		*capture = made;
	return error;
}

void vpad_capture_free(struct vpad_capture *capture)
{
	if (!capture)
		return;
	if (capture->pad->watch != capture->old_watch)
		vpad_watch_devices(capture->pad, capture->old_watch);
	/* If the daemon is away, this is what it will be told on its return. */
	capture->pad->watch = capture->old_watch;
	forget_devices(capture);
	free(capture);
}
