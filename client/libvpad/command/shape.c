/*
 * Players write less than they mean. "6P" is one step, a press with a direction
 * held; "66" is three, with neutral between; "[4]" holds through 1 and 7.
 */
#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "notation.h"

#define LONG_MOTION 5
#define LEAST_TOTAL_NS (60 * FRAME_NS)
#define TOTAL_PER_STEP_NS (10 * FRAME_NS)

static bool is_direction(const struct step *step)
{
	return step->kinds == KIND(INPUT_ENTER) && !step->notches;
}

static bool is_charge(const struct step *step)
{
	return step->axes && !step->buttons;
}

static bool is_pointing(const struct step *step)
{
	return is_direction(step) || is_charge(step) ||
	       step->kinds == KIND(INPUT_LEAVE);
}

/* The set, and all that are a notch from it. */
static unsigned neighbours(unsigned directions)
{
	unsigned result = directions;

	for (int from = 1; from <= 9; from++)
		for (int to = 1; directions & DIRECTION(from) && to <= 9; to++)
			if (from != NEUTRAL && to != NEUTRAL &&
			    abs(direction_notches(from, to)) == 1)
				result |= DIRECTION(to);
	return result;
}

static unsigned with_diagonals(const struct step *step, unsigned directions)
{
	if (step->flags & STEP_EXACT)
		return directions;
	return directions | neighbours(directions & CARDINALS);
}

/* Makes room for a step at `index`, as a copy of the one that was there. */
static int duplicate_step(struct link *link, int index)
{
	struct step *step = &link->steps[index];

	if (link->step_count == MAX_STEPS)
		return too_many_steps(step->offset);
	memmove(step + 1, step, (link->step_count++ - index) * sizeof(*step));
	return 0;
}

static void remove_step(struct link *link, int index)
{
	struct step *step = &link->steps[index];

	memmove(step, step + 1, (--link->step_count - index) * sizeof(*step));
}

/* Removes a step whose conditions have gone to the next. */
static void merge_into_next(struct link *link, int index)
{
	struct step *step = &link->steps[index], *next = step + 1;

	next->flags = (next->flags & ~STEP_COMMA) | step->flags;
	next->length += next->offset - step->offset;
	next->offset = step->offset;
	if (next->window_ns == UNSET)
		next->window_ns = step->window_ns;
	remove_step(link, index);
}

/* "[P]" before the end is a condition on the next button, or the last step. */
static int fold_hold(struct link *link, int index,
		     const struct options *options)
{
	struct step *hold = &link->steps[index], *next = hold + 1;

	while (next < last_step(link) && !next->buttons)
		next++;
	if (next->kinds == KIND(INPUT_HELD))
		return fail_at(next->offset, "only one button can be held");
	if (next->kinds == KIND(INPUT_RELEASE) &&
	    next->buttons == hold->buttons)
		next->hold_us = hold->hold_us ? hold->hold_us
					      : options->hold / NS_PER_US;
	else if (hold->hold_us)
		return fail_at(
			hold->offset,
			"a hold takes a time only if it ends the move or is released");
	else
		next->holding = hold->buttons;
	if (next == hold + 1) {
		hold->flags |= next->hold_us ? STEP_SPANS : 0;
		merge_into_next(link, index);
	} else {
		remove_step(link, index);
	}
	return 0;
}

static int shape_holds(struct link *link, const struct options *options)
{
	for (int i = 0; i < link->step_count; i++) {
		struct step *step = &link->steps[i];

		if (step->kinds == KIND(INPUT_HELD) &&
		    step != last_step(link)) {
			int error = fold_hold(link, i, options);

			if (error)
				return error;
		}
		if (step->kinds == KIND(INPUT_HELD) && !step->hold_us)
			step->hold_us = options->hold / NS_PER_US;
		if (step->axes && !step->charge_us)
			step->charge_us = options->charge / NS_PER_US;
		if (step->axes || step->kinds == KIND(INPUT_HELD))
			step->flags |= STEP_SPANS;
	}
	return 0;
}

/* Whether a direction is only held for the button after it, as in "6P". */
static bool is_stance(const struct link *link, int index)
{
	const struct step *step = &link->steps[index];

	if (!step[1].buttons || step->flags & STEP_OPTIONAL)
		return false;
	return is_charge(step) || (is_direction(step) && step->repeats == 1 &&
				   !(step[1].flags & STEP_COMMA) &&
				   !(index && is_pointing(step - 1)));
}

/* Down-back is still crouching, and walking is still standing. */
static unsigned stance_directions(const struct step *step)
{
	unsigned directions = step->directions;

	if (step->axes || directions & (DIRECTION(2) | DIRECTION(8)))
		return with_diagonals(step, directions);
	if (directions == DIRECTION(NEUTRAL) && !(step->flags & STEP_EXACT))
		return directions | DIRECTION(4) | DIRECTION(6);
	return directions;
}

static void fold_stances(struct link *link)
{
	for (int i = link->step_count - 2; i >= 0; i--) {
		struct step *step = &link->steps[i];

		if (!is_stance(link, i) || step[1].directions)
			continue;
		step[1].directions = stance_directions(step);
		step[1].axes = step->axes;
		step[1].charge_us = step->charge_us;
		merge_into_next(link, i);
	}
}

static int expand_repeats(struct link *link)
{
	for (int i = 0; i < link->step_count; i++) {
		struct step *step = &link->steps[i];

		if (step->repeats == 1)
			continue;

		int error = duplicate_step(link, i);

		if (error)
			return error;
		step[1].repeats--;
		step[1].flags |= STEP_MASHED;
		step->repeats = 1;
		if (!i)
			step->window_ns = UNSET;
	}
	return 0;
}

/* The same direction twice has neutral between; sideways, that is a dash. */
static int separate_taps(struct link *link)
{
	for (int i = 1; i < link->step_count; i++) {
		struct step *step = &link->steps[i];

		if (!is_direction(step - 1) || !is_pointing(step) ||
		    step->directions != step[-1].directions)
			continue;
		if (step->directions & DIRECTION(NEUTRAL))
			return fail_at(step->offset, "5 cannot follow itself");
		if (!(step->directions & ~(DIRECTION(4) | DIRECTION(6))))
			step->flags |= STEP_DASH;

		int error = duplicate_step(link, i);

		if (error)
			return error;
		*step = (struct step){
			.kinds = KIND(INPUT_ENTER),
			.directions = DIRECTION(NEUTRAL),
			.flags = step[1].flags & (STEP_DASH | STEP_STRICT),
			.window_ns = step[1].window_ns,
			.offset = step[1].offset,
			.length = step[1].length,
		};
	}
	return 0;
}

static int check_steps(const struct link *link)
{
	const struct step *first = link->steps;

	if (first->window_ns != UNSET)
		return fail_at(
			first->offset,
			"a window is the time since the step before, and this is the first");
	for (const struct step *step = first; step <= last_step(link); step++) {
		if (!(step->flags & STEP_OPTIONAL))
			continue;
		if (step == first || step == last_step(link))
			return fail_at(
				step->offset,
				"the first and last steps cannot be left out");
		if (step[-1].flags & STEP_OPTIONAL)
			return fail_at(step->offset,
				       "two steps in a row cannot be left out");
	}
	return 0;
}

/* Whether the stick passes directions that neither step names. */
static bool leaps(const struct step *from, const struct step *to)
{
	unsigned both = from->directions | to->directions;

	return is_pointing(from) && is_pointing(to) &&
	       !(both & DIRECTION(NEUTRAL)) &&
	       both & ~(neighbours(from->directions) &
			neighbours(to->directions));
}

static int measure_length(const struct link *link)
{
	int length = link->place > 0;

	for (int i = 0; i < link->step_count; i++) {
		const struct step *step = &link->steps[i];

		length += step->member_count ? step->member_count : 1;
		length += step->buttons && step->directions;
		length += step->charge_us || step->hold_us || step->holding;
		length += step->seconds != 0;
		length += step->notches ? step->notches + 1 : 0;
		length += i && leaps(step - 1, step);
	}
	return length < UINT8_MAX ? length : UINT8_MAX;
}

static bool is_on_the_way(const struct step *step)
{
	return !(step->flags & STEP_EXACT) && !(step[1].flags & STEP_STRICT) &&
	       step[-1].directions != step[1].directions &&
	       !(step->directions & ~(neighbours(step[-1].directions) &
				      neighbours(step[1].directions)));
}

/* Eases a run of directions. Nobody hits every notch of a half circle. */
static void loosen_motion(struct step *motion, int count, bool ends_move)
{
	bool charged = false;

	for (int i = 1; count >= LONG_MOTION && i < count - 1; i++)
		if (is_direction(&motion[i]) && is_on_the_way(&motion[i]))
			motion[i].flags |= STEP_OPTIONAL;
	for (struct step *step = motion; step < motion + count; step++) {
		charged |= is_charge(step);
		if (charged)
			step->directions =
				with_diagonals(step, step->directions);
		if (is_charge(step) &&
		    !(ends_move && step == motion + count - 1))
			step->kinds = KIND(INPUT_LEAVE);
	}
	/* The first may have been held for any time, unless it is a tap. */
	if (count > 1 && !(motion[1].flags & STEP_DASH) &&
	    is_direction(&motion[1]))
		motion->kinds = KIND(INPUT_LEAVE);
}

static void loosen_directions(struct link *link)
{
	for (int i = 0, start = 0; i <= link->step_count; i++) {
		struct step *step = &link->steps[i];

		if (i < link->step_count && is_pointing(step))
			continue;
		loosen_motion(link->steps + start, i - start,
			      i == link->step_count);
		start = i + 1;
		if (i < link->step_count && step->seconds) {
			step->directions =
				with_diagonals(step, step->directions);
			step->seconds = with_diagonals(step, step->seconds);
		}
	}
}

static int64_t default_total(const struct link *link)
{
	int64_t total_ns = link->step_count * TOTAL_PER_STEP_NS;

	for (int i = 0; i < link->step_count; i++) {
		const struct step *step = &link->steps[i];

		/* These would be of no use if the whole cut them short. */
		if (i && step != last_step(link) && step->flags & STEP_SPANS)
			return TIME_LIMIT;
		if (step->notches)
			total_ns += step->spread_ns;
		if (step->window_ns != UNSET)
			total_ns += step->window_ns;
	}
	return total_ns > LEAST_TOTAL_NS ? total_ns : LEAST_TOTAL_NS;
}

static int64_t default_window(const struct link *link, const struct step *step,
			      const struct options *options, bool in_sequence)
{
	if (step->flags & STEP_DASH)
		return options->dash;
	if (step->kinds & step[-1].kinds & KIND(INPUT_FLICK))
		return 2 * options->dash;
	if (step->flags & STEP_MASHED && step->buttons)
		return link->total_ns;
	if (is_charge(step - 1))
		return options->grace;
	if (step[-1].buttons || step[-1].seconds ||
	    (in_sequence && step->flags & STEP_COMMA))
		return options->sequence;
	return options->step;
}

static void set_windows(struct link *link, const struct options *options)
{
	bool in_sequence = false;

	link->total_ns =
		options->total == UNSET ? default_total(link) : options->total;
	link->steps->window_ns = 0;
	for (int i = 1; i < link->step_count; i++) {
		struct step *step = &link->steps[i];

		in_sequence |= step[-1].buttons != 0;
		if (step->window_ns == UNSET)
			step->window_ns = default_window(link, step, options,
							 in_sequence);
	}
}

static void shape_ending(struct link *link, const struct options *options)
{
	struct step *last = &link->steps[link->step_count - 1];

	if (is_direction(last) || last->seconds)
		last->flags |= STEP_FRESH;
	if (last->kinds != KIND(INPUT_PRESS))
		return;
	if (options->negative && link->step_count > 1 && !last[-1].buttons)
		last->kinds |= KIND(INPUT_RELEASE);
	if (link->step_count > 2 && is_direction(last - 1) &&
	    !((last->flags | last[-1].flags) & STEP_STRICT))
		link->early_ns = options->early;
}

int shape_link(struct link *link, const struct options *options)
{
	int error = shape_holds(link, options);

	if (error)
		return error;
	fold_stances(link);
	error = expand_repeats(link);
	if (!error)
		error = separate_taps(link);
	if (!error)
		error = check_steps(link);
	if (error)
		return error;
	link->length = measure_length(link);
	loosen_directions(link);
	set_windows(link, options);
	shape_ending(link, options);
	link->buffer_ns = options->buffer;
	link->priority = options->priority;
	link->kara = options->kara;
	return 0;
}
