/* Starts a frame, and answers questions about it. */
#include "config.h"

#include <errno.h>

#include "common/clock.h"
#include "common/nearest.h"
#include "failure.h"
#include "format.h"
#include "pad.h"

static OUT_OF_LINE void lose_daemon(struct vpad *pad)
{
	if (!pad->claim_overridden)
		pad->wants_claim = atomic_load(&pad->segment->status) &
				   STATUS_CLAIM_WANTED;
	frame_release_all(&pad->frame, clock_now());
	pad_detach(pad);
	pad->connected = false;
	pad->busy = true;
	pad->retry_at = 0;
	poller_wake_at(pad, 0);
}

static OUT_OF_LINE void regain_daemon(struct vpad *pad)
{
	if (!pad->segment && !pad_reconnect(pad))
		return;
	frame_announce(&pad->frame, VPAD_EVENT_GAP, pad->frame.latest);
	pad->connected = true;
	pad->claim_overridden = false;
}

static OUT_OF_LINE int update(struct vpad *pad)
{
	frame_begin(&pad->frame);
	if (!pad->connected)
		regain_daemon(pad);
	if (!pad->connected)
		return 0;
	if (pad->epoll >= 0)
		poller_drain(pad);

	/* Looked at first, so that a dying daemon's last records are read. */
	bool alive = daemon_is_alive(pad);

	frame_read(&pad->frame, pad->segment);
	pad->busy =
		pad->frame.event_count || pad->frame.touched || pad->epoll >= 0;
	if (!alive)
		lose_daemon(pad);
	return pad->frame.event_count;
}

int vpad_update(struct vpad *pad)
{
	const struct segment *segment = pad->segment;

	if (!pad->busy && atomic_load(&segment->head) == pad->frame.tail &&
	    atomic_load(&segment->turns) == pad->frame.turns &&
	    atomic_load(&pad->doorbell->life) & FUTEX_TID_MASK)
		return 0;
	return update(pad);
}

const struct vpad_event *vpad_events(const struct vpad *pad, int *count)
{
	*count = pad->frame.event_count;
	return pad->frame.events;
}

int vpad_format_event(const struct vpad *pad, const struct vpad_event *event,
		      char *text, size_t size)
{
	return format_event(event, vpad_control_name(pad, event->control), text,
			    size);
}

int64_t vpad_now(void)
{
	return clock_now();
}

bool vpad_claimed(const struct vpad *pad)
{
	return pad->frame.claimed;
}

static const struct control_state *state(const struct vpad *pad, int control)
{
	static const struct control_state at_rest;

	return (unsigned)control < (unsigned)pad->frame.control_count
		       ? &pad->frame.controls[control]
		       : &at_rest;
}

int vpad_control(const struct vpad *pad, const char *name)
{
	struct nearest nearest = { .typed = name };

	for (int i = 0; i < pad->frame.control_count; i++)
		if (state(pad, i)->kind &&
		    !strcasecmp(state(pad, i)->name, name))
			return i;
	for (int i = 0; i < pad->frame.control_count; i++)
		if (state(pad, i)->kind)
			nearest_offer(&nearest, state(pad, i)->name);
	return fail(ENOENT, "unknown control '%s'%s", name,
		    nearest_hint(&nearest));
}

int vpad_control_count(const struct vpad *pad)
{
	return pad->frame.control_count;
}

const char *vpad_control_name(const struct vpad *pad, int control)
{
	return state(pad, control)->name;
}

enum vpad_kind vpad_control_kind(const struct vpad *pad, int control)
{
	return state(pad, control)->kind;
}

int vpad_pressed(const struct vpad *pad, int control)
{
	return state(pad, control)->presses;
}

int vpad_released(const struct vpad *pad, int control)
{
	return state(pad, control)->releases;
}

bool vpad_held(const struct vpad *pad, int control)
{
	struct vpad_position now = state(pad, control)->now;

	return now.x != 0 || now.y != 0;
}

enum vpad_phase vpad_phase(const struct vpad *pad, int control)
{
	if (vpad_pressed(pad, control))
		return VPAD_PHASE_JUST_PRESSED;
	if (vpad_held(pad, control))
		return VPAD_PHASE_HELD;
	return vpad_released(pad, control) ? VPAD_PHASE_JUST_RELEASED
					   : VPAD_PHASE_UP;
}

float vpad_value(const struct vpad *pad, int control)
{
	return state(pad, control)->now.x;
}

float vpad_previous_value(const struct vpad *pad, int control)
{
	return state(pad, control)->previous.x;
}

struct vpad_position vpad_stick(const struct vpad *pad, int control)
{
	return state(pad, control)->now;
}

struct vpad_position vpad_previous_stick(const struct vpad *pad, int control)
{
	return state(pad, control)->previous;
}

int vpad_direction(const struct vpad *pad, int control)
{
	const struct control_state *stick = state(pad, control);

	return stick->kind == VPAD_KIND_STICK && stick->direction
		       ? stick->direction
		       : NEUTRAL;
}

double vpad_turned(const struct vpad *pad, int control)
{
	return state(pad, control)->turned;
}
