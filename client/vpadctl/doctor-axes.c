/*
 * Finds a turntable that is bound as a stick. Only its moving can prove that.
 */
#include "config.h"

#include <linux/input-event-codes.h>
#include <math.h>

#include "command.h"
#include "doctor.h"

#define FRAME (20 * NS_PER_MS)
/* Long enough for a slow disc to go round. */
#define WHILE_MOVING (5 * NS_PER_SECOND)

static bool is_stick(const struct uses *uses, unsigned code)
{
	return (uses->bound_axes & ~uses->spun_axes) >> code & 1;
}

static bool stick_moved(const struct exam *exam)
{
	int count;
	const struct vpad_event *events = vpad_events(exam->tool, &count);

	for (const struct vpad_event *event = events; event < events + count;
	     event++) {
		const struct vpad_device *device =
			find_device(&exam->devices, event->device);
		const struct vpad_input *axis = find_input(
			device, event->input_type, event->input_code);

		if (event->type == VPAD_EVENT_RAW && axis &&
		    axis->type == EV_ABS &&
		    is_stick(&exam->uses[device - exam->devices.items],
			     axis->code) &&
		    (!axis->value ||
		     fabs(input_level(axis, event->value) -
			  input_level(axis, axis->value)) > 0.04))
			return true;
	}
	return false;
}

static bool report_wrap(struct exam *exam, const struct vpad_gesture *gesture)
{
	const struct vpad_device *device =
		find_device(&exam->devices, gesture->device);

	if (!device || !gesture->wraps)
		return false;

	struct uses *uses = &exam->uses[device - exam->devices.items];
	if (!is_stick(uses, gesture->input_code))
		return false;
	uses->bound_axes &= ~(UINT64_C(1) << gesture->input_code);
	find(&exam->findings, VERDICT_PROBLEM, "wrapping-axis",
	     bind_advice(exam),
	     "%s of %s wraps round like a turntable, but is bound as a stick and not to a .spin",
	     find_input(device, EV_ABS, gesture->input_code)->name,
	     device->name);
	return true;
}

static void listen_for_wraps(struct exam *exam, int64_t duration_ns)
{
	struct vpad_capture *capture;
	struct vpad_gesture gesture;
	int64_t start = vpad_now(), extra = 0;
	bool found = false;

	must(vpad_capture_new(exam->tool, VPAD_DEVICE_JOYSTICK, &capture));
	for (int64_t left;
	     (left = start + duration_ns + extra - vpad_now()) > 0;) {
		vpad_wait(exam->tool, left < FRAME ? left : FRAME);
		vpad_update(exam->tool);
		if (stick_moved(exam))
			extra = WHILE_MOVING;
		if (vpad_capture_update(capture, &gesture) > 0)
			found |= report_wrap(exam, &gesture);
		if (found)
			extra = 0;
	}
	vpad_capture_free(capture);
}

/* Sticks rest in the middle and triggers at an end; 0 may be no report yet. */
static bool rests_oddly(const struct vpad_input *axis)
{
	double level = fabs(input_level(axis, axis->value));

	return axis->value && level > 0.25 && level < 0.94;
}

static void note_odd_rests(struct exam *exam, const struct vpad_device *device,
			   const struct uses *uses)
{
	for (const struct vpad_input *axis = device->inputs;
	     axis < device->inputs + device->input_count; axis++)
		if (axis->type == EV_ABS && is_stick(uses, axis->code) &&
		    rests_oddly(axis))
			find(&exam->findings, VERDICT_NOTE, "off-centre",
			     "To see whether it wraps, run 'vpadctl doctor --listen 5' and turn it.",
			     "%s of %s is bound as a stick but rests off centre, at %d in %d..%d, as a turntable would",
			     axis->name, device->name, axis->value,
			     axis->minimum, axis->maximum);
}

void examine_axes(struct exam *exam, int64_t duration_ns)
{
	bool any = false;

	for (int i = 0; i < exam->devices.count; i++)
		any |= exam->uses[i].bound_axes & ~exam->uses[i].spun_axes;
	if (any)
		listen_for_wraps(exam, duration_ns);
	for (int i = 0; i < exam->devices.count; i++)
		note_odd_rests(exam, &exam->devices.items[i], &exam->uses[i]);
}
