#include "config.h"

#include <math.h>

#include "control.h"
#include "level.h"

enum {
	MAX_TAPS = 64, /* in one packet, of a wheel gone mad */
};

void control_touch(struct control *control, struct cause cause)
{
	struct mapper *mapper = control->mapper;
	struct control **link = &mapper->touched;

	control->cause = cause;
	if (control->touched)
		return;
	if (*link && mapper->last_touched->order <= control->order)
		link = &mapper->last_touched->next_touched;
	while (*link && (*link)->order <= control->order)
		link = &(*link)->next_touched;
	control->touched = true;
	control->next_touched = *link;
	*link = control;
	if (!control->next_touched)
		mapper->last_touched = control;
}

void control_steer(struct control *control, const struct binding *binding,
		   int heading)
{
	if (!heading && control->steerer != binding)
		return;
	control->steerer = heading ? binding : NULL;
	control->heading = heading;
	control->restart = heading && binding->wire.type == EV_KEY;
	control_touch(control, binding->cause);
}

static bool steers(const struct binding *binding)
{
	return binding->wire.suffix == SUFFIX_CW ||
	       binding->wire.suffix == SUFFIX_CCW;
}

FLATTENED void control_edge(struct control *control,
			    const struct binding *binding, bool down)
{
	if (steers(binding)) {
		int heading = binding->wire.suffix == SUFFIX_CW ? 1 : -1;

		control_steer(control, binding, down ? heading : 0);
	} else {
		control->down[binding->wire.suffix] += down ? 1 : -1;
		control_touch(control, binding->cause);
	}
}

void control_tap(struct control *control, const struct binding *binding,
		 int64_t count)
{
	count += control->taps;
	control->taps = count < MAX_TAPS ? (int)count : MAX_TAPS;
	control_touch(control, binding->cause);
}

void control_turn(struct control *control, double laps)
{
	const struct mapper_output *output = &control->mapper->output;

	control->laps += laps * control->options.scale;
	output->turned(output->data, control->last.control, control->laps);
}

static bool is_analog(const struct binding *binding)
{
	return !suffix_is_digital(binding->wire.suffix) &&
	       binding->wire.suffix != SUFFIX_SPIN;
}

void control_join(struct control *control, struct binding *binding,
		  const struct binding *old)
{
	if (is_analog(binding)) {
		binding->next_analog = control->analog;
		control->analog = binding;
		control_touch(control, binding->cause);
	} else if (old && control->steerer == old) {
		control->steerer = binding;
	} else if (binding->state.down &&
		   !(steers(binding) && (old || control->steerer))) {
		control_edge(control, binding, true);
	}
}

void control_leave(struct control *control, struct binding *binding)
{
	struct binding **link = &control->analog;

	if (!is_analog(binding))
		return;
	while (*link != binding)
		link = &(*link)->next_analog;
	*link = binding->next_analog;
}

/* Devices are read apart, but a control's own records never go back in time. */
static void emit(struct control *control, unsigned type, int state, int64_t now)
{
	struct mapper *mapper = control->mapper;
	struct record *record = &control->last;

	if (now > record->time)
		record->time = now;
	if (now > mapper->latest)
		mapper->latest = now;
	record->type = (uint8_t)type;
	record->state = (int8_t)state;
	record->cause = control->cause;
	mapper->output.record(mapper->output.data, record);
}

static void begin(struct control *control, int state, int64_t now, bool forced)
{
	control->last.presses += !forced;
	emit(control, VPAD_EVENT_PRESS | (forced ? RECORD_SILENT : 0), state,
	     now);
}

/* What was held with no press ends with no release. */
static void end(struct control *control, int64_t now, bool forced)
{
	emit(control,
	     VPAD_EVENT_RELEASE | (control->last.type & RECORD_SILENT) |
		     (forced ? RECORD_FORCED : 0),
	     0, now);
}

static void set_state(struct control *control, int state, int64_t now,
		      bool forced)
{
	if (control->last.state)
		end(control, now, forced);
	if (state)
		begin(control, state, now, forced);
}

static OUT_OF_LINE void play_taps(struct control *control, int64_t now)
{
	for (; control->taps; control->taps--) {
		if (!control->last.state) {
			set_state(control, 1, now, false);
			set_state(control, 0, now, false);
		}
	}
}

static void evaluate_button(struct control *control, int64_t now, bool forced)
{
	bool down = control->down[SUFFIX_NONE];

	if (down && !control->last.state)
		begin(control, 1, now, forced);
	else if (!down && control->last.state)
		end(control, now, forced);
	if (control->taps)
		play_taps(control, now);
}

static OUT_OF_LINE void evaluate_scratch(struct control *control, int64_t now,
					 bool forced)
{
	if (control->heading != control->last.state ||
	    (control->restart && !forced))
		set_state(control, control->heading, now, forced);
	control->restart = false;
}

static void move(struct control *control, struct vector position, int direction,
		 int64_t now, bool forced)
{
	struct record *last = &control->last;
	float x = (float)(position.x * control->options.scale);
	float y = (float)(position.y * control->options.scale);
	unsigned type = VPAD_EVENT_MOVE;

	if (x == last->x && y == last->y && direction == last->state)
		return;
	if (forced)
		type |= last->x == 0 && last->y == 0 ? RECORD_SILENT
						     : RECORD_FORCED;
	last->x = x + 0.0F;
	last->y = y + 0.0F;
	emit(control, type, direction, now);
}

/* The furthest each way count, so that a drifting spare pad adds nothing. */
struct pull {
	double negative, positive;
};

static void add_pull(struct pull *pull, double level)
{
	if (level < pull->negative)
		pull->negative = level;
	if (level > pull->positive)
		pull->positive = level;
}

static OUT_OF_LINE void evaluate_axis(struct control *control, int64_t now,
				      bool forced)
{
	struct pull pull = { 0 };

	for (const struct binding *binding = control->analog; binding;
	     binding = binding->next_analog) {
		double level = binding->state.level;

		if (binding->wire.type == EV_ABS)
			level = copysign(
				past_deadzone(fabs(level),
					      control->options.deadzone),
				level);
		add_pull(&pull, level);
	}
	move(control, (struct vector){ pull.negative + pull.positive, 0 }, 0,
	     now, forced);
}

/* Keys and hats on .x and .y obey SOCD as they do on .left and .right. */
static bool is_switch(const struct wire *wire)
{
	return wire->type == EV_KEY ||
	       (wire->type == EV_ABS &&
		(int64_t)wire->maximum - wire->minimum <= 2);
}

static void keep_furthest(double *furthest, double level)
{
	if (fabs(level) > fabs(*furthest))
		*furthest = level;
}

static void add_to_stick(struct stick_input *input,
			 const struct binding *binding)
{
	bool across = binding->wire.suffix == SUFFIX_X;
	/* To evdev, down is positive. */
	double level = across ? binding->state.level : -binding->state.level;
	struct vector *vector =
		binding->wire.type == EV_REL ? &input->exact : &input->analog;

	if (!is_switch(&binding->wire))
		keep_furthest(across ? &vector->x : &vector->y, level);
	else if (level > 0)
		*(across ? &input->right : &input->up) = true;
	else if (level < 0)
		*(across ? &input->left : &input->down) = true;
}

static OUT_OF_LINE void evaluate_stick(struct control *control, int64_t now,
				       bool forced)
{
	struct stick_input input = {
		.left = control->down[SUFFIX_LEFT],
		.right = control->down[SUFFIX_RIGHT],
		.up = control->down[SUFFIX_UP],
		.down = control->down[SUFFIX_DOWN],
	};

	for (const struct binding *binding = control->analog; binding;
	     binding = binding->next_analog)
		add_to_stick(&input, binding);
	stick_update(&control->stick, &input, &control->options);
	move(control, control->stick.position, control->stick.direction, now,
	     forced);
}

FLATTENED void controls_evaluate(struct mapper *mapper, int64_t now,
				 bool forced)
{
	for (struct control *control; (control = mapper->touched);) {
		mapper->touched = control->next_touched;
		control->touched = false;
		if (control->kind == VPAD_KIND_BUTTON)
			evaluate_button(control, now, forced);
		else if (control->kind == VPAD_KIND_SCRATCH)
			evaluate_scratch(control, now, forced);
		else if (control->kind == VPAD_KIND_STICK)
			evaluate_stick(control, now, forced);
		else if (control->kind == VPAD_KIND_AXIS)
			evaluate_axis(control, now, forced);
	}
}

void control_become(struct control *control, enum vpad_kind kind, int64_t now)
{
	const struct mapper_output *output = &control->mapper->output;

	control->cause = (struct cause){ 0 };
	if (control->kind == VPAD_KIND_STICK || control->kind == VPAD_KIND_AXIS)
		move(control, (struct vector){ 0 },
		     control->kind == VPAD_KIND_STICK ? NEUTRAL : 0, now, true);
	else
		set_state(control, 0, now, true);
	control->kind = kind;
	control->stick = (struct stick){ .direction = NEUTRAL };
	control->last = (struct record){
		.time = control->last.time,
		.control = control->last.control,
		.state = kind == VPAD_KIND_STICK ? NEUTRAL : 0,
	};
	output->declare(output->data, control->last.control, control->name,
			kind);
}
