#include "config.h"

#include <math.h>

#include "common/macros.h"
#include "history.h"

/* A flick goes from within the centre to the rim this quickly. */
#define FULL_TILT 1024
#define CENTRE (FULL_TILT * 3 / 10)
#define RIM (FULL_TILT * 8 / 10)
#define FLICK_NS (100 * NS_PER_MS)

/* How long a player who is crossed up has to find the new "back". */
#define CARRY_NS (250 * NS_PER_MS)

void history_init(struct history *history)
{
	history->now_ns = history->turned_ns = -TIME_LIMIT;
	history_forget(history);
	history->centred = true;
}

static uint32_t saturate(int64_t value)
{
	return value > UINT32_MAX ? UINT32_MAX : value;
}

static uint32_t us_since(const struct history *history, int64_t time_ns)
{
	return saturate((history->now_ns - time_ns) / NS_PER_US);
}

/* In integers, so that all machines of a netplay session agree. */
static int16_t quantise(float value)
{
	return fabsf(value) < 4 ? value * FULL_TILT
				: copysignf(4 * FULL_TILT, value);
}

bool history_track(struct history *history, int64_t time_ns, float x, float y)
{
	history->x = quantise(x);
	history->y = quantise(y);

	int squared = history->x * history->x + history->y * history->y;
	bool was_centred = history->centred;

	history->centred = squared < CENTRE * CENTRE;
	if (was_centred)
		history->off_centre_ns = time_ns;
	if (squared < RIM * RIM || time_ns - history->off_centre_ns > FLICK_NS)
		return false;
	history->off_centre_ns = -TIME_LIMIT;
	return history->wanted & KIND(INPUT_FLICK);
}

struct input *history_log(struct history *history, enum input_kind kind,
			  int64_t stamp_ns)
{
	struct input *input =
		&history->inputs[history->count++ % HISTORY_LENGTH];

	*input = (struct input){
		.time_ns = history->now_ns,
		.late_ns = saturate(history->now_ns - stamp_ns),
		.held = history->held,
		.x = history->x,
		.y = history->y,
		.kind = kind,
		.direction = history_direction(history),
		.left = history->left,
	};
	for (int axis = 0; axis < AXIS_COUNT; axis++)
		input->charge_us[axis] =
			us_since(history, history->charging_ns[axis]);
	return input;
}

static void carry_charge(struct history *history)
{
	int lean = direction_along(history_direction(history), AXIS_X);

	if (lean && lean == history->carried_lean &&
	    history->now_ns - history->turned_ns <= CARRY_NS) {
		history->charging_ns[AXIS_X] = history->carried_ns;
		history->carried_lean = 0;
	}
}

void history_point(struct history *history, int direction, int64_t stamp_ns)
{
	int was = history_log(history, INPUT_LEAVE, stamp_ns)->direction;

	for (int axis = 0; axis < AXIS_COUNT; axis++)
		if (direction_along(direction, axis) !=
		    direction_along(history->direction, axis))
			history->charging_ns[axis] = history->now_ns;
	history->direction = direction;
	carry_charge(history);
	history_log(history, INPUT_ENTER, stamp_ns)->was_direction = was;
}

/* The held direction ends in its old sense, but the player enters nothing. */
void history_face(struct history *history, bool left)
{
	int was = history_log(history, INPUT_LEAVE, history->now_ns)->direction;
	int64_t charging_ns = history->charging_ns[AXIS_X];

	history->left = left;
	history->charging_ns[AXIS_X] = history->now_ns;
	carry_charge(history);
	history->turned_ns = history->now_ns;
	history->carried_lean = direction_along(was, AXIS_X);
	history->carried_ns = charging_ns;
}

static void log_button(struct history *history, enum input_kind kind,
		       int button)
{
	int64_t late_ns = kind == INPUT_HELD ? 0 : history->late_ns[button];
	struct input *input =
		history_log(history, kind, history->now_ns - late_ns);

	if (kind == INPUT_PRESS)
		history->pressed_ns[button] = history->now_ns;
	input->button = button;
	input->hold_us = us_since(history, history->pressed_ns[button]);
}

void history_edge(struct history *history, int button, bool press,
		  int64_t stamp_ns)
{
	history->held &= ~BUTTON(button);
	history->held |= press ? BUTTON(button) : 0;
	history->changing |= BUTTON(button);
	history->late_ns[button] = saturate(history->now_ns - stamp_ns);
}

static void log_twin(struct history *history)
{
	struct input *input = history_log(history, INPUT_TWIN, history->now_ns);

	input->was_direction = history->twin_direction;
	input->was_second = history->twin_second;
	input->direction = history->twin_direction = history->direction;
	input->second = history->twin_second = history->second;
}

void history_log_buttons(struct history *history, enum input_kind kind,
			 uint32_t buttons)
{
	for (; buttons; buttons &= buttons - 1)
		log_button(history, kind, __builtin_ctz(buttons));
}

void history_end_packet(struct history *history)
{
	if (history->wanted & KIND(INPUT_TWIN) &&
	    (history->direction != history->twin_direction ||
	     history->second != history->twin_second))
		log_twin(history);
	history_log_buttons(history, INPUT_PRESS,
			    history->changing & history->held);
	history_log_buttons(history, INPUT_RELEASE,
			    history->changing & ~history->held);
	history->changing = 0;
}

void history_cut(struct history *history)
{
	history->cut = history->count;
	history->charging_ns[AXIS_X] = history->now_ns;
	history->charging_ns[AXIS_Y] = history->now_ns;
	history->carried_lean = 0;
	history->off_centre_ns = -TIME_LIMIT;
	history->twin_direction = history->direction;
	history->twin_second = history->second;
}

void history_forget(struct history *history)
{
	history->held = 0;
	history->direction = history->second = NEUTRAL;
	history->centred = false;
	history_cut(history);
}
