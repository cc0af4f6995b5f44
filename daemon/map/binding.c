/*
 * Debounce passes an edge at once, then looks away for a while:
 *
 *   raw    __|~|_|~~~~~~~~~|_|~|______|~|__________
 *   down   __|~~~~~~~~~~~~~|__________|~~~~~|______
 *            [quiet]       [quiet]    [quiet]
 *
 * If the two differ when the quiet ends, `down` follows then.
 */
#include "config.h"

#include <math.h>
#include <stdlib.h>

#include "binding.h"
#include "control.h"
#include "level.h"

/* A mouse's level is its speed, averaged over about MOTION_MEMORY. */
#define MOTION_MEMORY (20 * NS_PER_MS)
#define MOTION_FULL_SPEED 2000.0 /* counts a second */
#define MOTION_TIMEOUT (50 * NS_PER_MS)
#define MOTION_COUNTS_PER_LAP 256.0

void binding_init(struct binding *binding)
{
	binding->state = (struct binding_state){ .deadline = NEVER,
						 .quiet_until = INT64_MIN };
	spin_init(&binding->state.spin, binding->wire.minimum,
		  binding->wire.maximum);
}

static bool is_wheel(const struct wire *wire)
{
	return wire->code == REL_WHEEL || wire->code == REL_HWHEEL;
}

static double shaped(const struct wire *wire, double level)
{
	return level * wire->keep < 0 ? 0 : level * wire->sign;
}

static double level_of(const struct wire *wire, int32_t value)
{
	double level = 0;

	if (wire->type == EV_KEY)
		level = value != 0;
	else if (value > wire->rest_high && wire->maximum > wire->rest_high)
		level = ((double)value - wire->rest_high) /
			((double)wire->maximum - wire->rest_high);
	else if (value < wire->rest_low && wire->minimum < wire->rest_low)
		level = ((double)value - wire->rest_low) /
			((double)wire->rest_low - wire->minimum);
	return shaped(wire, level_clamp(level));
}

static bool is_down(const struct binding *binding, int32_t value)
{
	if (binding->wire.type == EV_KEY)
		return value;
	if (binding->wire.exact)
		return value == binding->wire.rest_low;
	return level_is_down(level_of(&binding->wire, value),
			     binding->control->options.threshold,
			     binding->state.raw);
}

static void set_down(struct binding *binding, bool down)
{
	if (binding->state.down == down)
		return;
	binding->state.down = down;
	control_edge(binding->control, binding, down);
}

static void set_level(struct binding *binding, double level)
{
	binding->state.level = level;
	control_touch(binding->control, binding->cause);
}

static void pass_edge(struct binding *binding)
{
	struct binding_state *state = &binding->state;

	state->quiet_until =
		state->changed + binding->control->options.debounce;
	state->deadline = NEVER;
	set_down(binding, state->raw);
}

static void debounce(struct binding *binding, bool raw, int64_t now)
{
	struct binding_state *state = &binding->state;

	if (raw == state->raw)
		return;
	state->raw = raw;
	state->changed = now;
	if (now >= state->quiet_until)
		pass_edge(binding);
	else
		state->deadline =
			raw == state->down ? NEVER : state->quiet_until;
}

static void follow_spin(struct binding *binding, int before)
{
	struct binding_state *state = &binding->state;

	state->deadline = state->spin.deadline;
	if (state->spin.direction != before)
		control_steer(binding->control, binding,
			      state->spin.direction * binding->wire.sign);
}

static void report_spin(struct binding *binding, int32_t value, int64_t now)
{
	const struct wire *wire = &binding->wire;
	struct spin *spin = &binding->state.spin;
	int before = spin->direction;
	double lap = MOTION_COUNTS_PER_LAP;

	if (wire->type == EV_ABS) {
		spin_position(spin, value, now);
		lap = (double)wire->maximum - wire->minimum + 1;
	} else {
		spin_motion(spin, value, is_wheel(wire), now);
	}
	follow_spin(binding, before);
	if (spin->moved)
		control_turn(binding->control,
			     (double)spin->moved * wire->sign / lap);
}

static void report_motion(struct binding *binding, int32_t change, int64_t now)
{
	struct binding_state *state = &binding->state;
	const struct wire *wire = &binding->wire;
	bool forward = shaped(wire, change) > 0;

	if (wire->suffix == SUFFIX_NONE && is_wheel(wire)) {
		if (forward)
			control_tap(binding->control, binding, llabs(change));
		return;
	}
	if (suffix_is_digital(wire->suffix)) {
		set_down(binding, forward);
	} else {
		if (now > state->changed)
			state->speed *= exp((double)(state->changed - now) /
					    MOTION_MEMORY);
		state->speed += change * ((double)NS_PER_SECOND /
					  MOTION_MEMORY / MOTION_FULL_SPEED);
		set_level(binding, shaped(wire, level_clamp(state->speed)));
	}
	state->changed = now;
	state->deadline = now + MOTION_TIMEOUT;
}

static OUT_OF_LINE void report_other(struct binding *binding, int32_t value,
				     int64_t now)
{
	const struct wire *wire = &binding->wire;

	if (wire->suffix == SUFFIX_SPIN)
		report_spin(binding, value, now);
	else if (wire->type == EV_REL)
		report_motion(binding, value, now);
	else if (suffix_is_digital(wire->suffix))
		debounce(binding, is_down(binding, value), now);
	else
		set_level(binding, level_of(wire, value));
}

FLATTENED void binding_report(struct binding *binding, int32_t value,
			      int64_t now)
{
	if (binding->wire.type == EV_KEY &&
	    suffix_is_digital(binding->wire.suffix))
		debounce(binding, value, now);
	else
		report_other(binding, value, now);
}

void binding_expire(struct binding *binding)
{
	int before = binding->state.spin.direction;

	if (binding->wire.suffix == SUFFIX_SPIN) {
		spin_expire(&binding->state.spin);
		follow_spin(binding, before);
	} else if (binding->wire.type == EV_REL) {
		binding_rest(binding);
	} else {
		pass_edge(binding);
	}
}

/* A disc's resting position may be stale, so it waits for a report. */
static void read_state(struct binding *binding, const struct input_state *state)
{
	const struct wire *wire = &binding->wire;
	int32_t value;

	if (wire->type == EV_KEY)
		value = has_bit(state->keys, wire->code);
	else if (wire->type == EV_ABS && wire->suffix != SUFFIX_SPIN &&
		 has_bit(&state->known, wire->code))
		value = state->axes[wire->code];
	else
		return;
	if (suffix_is_digital(wire->suffix))
		binding->state.down = binding->state.raw =
			is_down(binding, value);
	else
		binding->state.level = level_of(wire, value);
}

void binding_plug(struct binding *binding, const struct binding *old,
		  const struct input_state *state)
{
	if (old)
		binding->state = old->state;
	else if (state)
		read_state(binding, state);
	control_join(binding->control, binding, old);
}

void binding_rest(struct binding *binding)
{
	set_down(binding, false);
	if (binding->state.spin.direction)
		control_steer(binding->control, binding, 0);
	if (binding->state.level != 0)
		set_level(binding, 0);
	binding_init(binding);
}

void binding_unplug(struct binding *binding)
{
	binding_rest(binding);
	control_leave(binding->control, binding);
}
