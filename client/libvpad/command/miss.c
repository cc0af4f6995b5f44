/*
 * A near miss is a move that would have matched with one rule eased, so the
 * search itself finds it, on an altered copy of the link.
 */
#include "config.h"

#include <string.h>

#include "commands.h"
#include "search.h"

/* Input that is further off than this was not an attempt at the move. */
#define EASE 3
#define LEAST_STEPS_TO_SKIP_ONE 4

/* Each of these returns false if the rule does not apply to the step. */

static bool ease_window(struct link *link, int index)
{
	/* The later steps too, for a player who is slow throughout. */
	for (int i = index; i < link->step_count; i++) {
		link->steps[i].window_ns *= EASE;
		link->steps[i].spread_ns *= EASE;
	}
	link->total_ns = TIME_LIMIT;
	return index || link->steps->spread_ns;
}

static bool ease_total(struct link *link, int index)
{
	link->total_ns = TIME_LIMIT;
	return !index;
}

static bool ease_hold(struct link *link, int index)
{
	struct step *step = &link->steps[index];

	if (step->kinds & (KIND(INPUT_HELD) | KIND(INPUT_CHARGED)))
		return false;
	step->charge_us /= EASE;
	step->hold_us /= EASE;
	step->notches -= step->notches > 0;
	return step->charge_us || step->hold_us || step->notches;
}

static bool ease_strictness(struct link *link, int index)
{
	for (int i = index; i < link->step_count; i++)
		link->steps[i].flags &= ~(STEP_STRICT | STEP_DASH);
	return index;
}

static bool ease_presence(struct link *link, int index)
{
	struct step *step = &link->steps[index];

	step->flags |= STEP_OPTIONAL;
	return index && step != last_step(link) &&
	       link->step_count >= LEAST_STEPS_TO_SKIP_ONE &&
	       !((step->flags | step[1].flags) & (STEP_MASHED | STEP_DASH));
}

static const struct rule {
	bool (*ease)(struct link *link, int index);
	enum vpad_miss_cause cause;
} rules[] = {
	{ ease_total, VPAD_MISS_SLOW },
	{ ease_window, VPAD_MISS_LATE },
	{ ease_hold, VPAD_MISS_SHORT },
	{ ease_strictness, VPAD_MISS_STRAY },
	{ ease_presence, VPAD_MISS_SKIPPED },
};

/* Returns the step at which easing the rule makes the link match, or NULL. */
static const struct step *failed_step(const struct history *history,
				      const struct link *link, uint64_t end,
				      const struct rule *rule)
{
	for (int index = link->step_count - 1; index >= 0; index--) {
		struct step steps[MAX_STEPS];
		struct link eased = *link;

		eased.steps = memcpy(steps, link->steps,
				     link->step_count * sizeof(*steps));
		if (rule->ease(&eased, index) &&
		    search_link(history, &eased, end).found)
			return &link->steps[index];
	}
	return NULL;
}

static bool misses_by(const struct vpad_commands *commands, uint64_t end,
		      const struct rule *rule, struct vpad_miss *miss)
{
	const struct history *history = &commands->state.history;
	const struct input *input = history_at(history, end);
	const struct candidates *candidates = candidates_for(commands, input);

	/* Most motions are a longer one with a step left out. */
	if (rule->cause == VPAD_MISS_SKIPPED &&
	    input->spent >= LEAST_STEPS_TO_SKIP_ONE)
		return false;
	for (int i = 0; i < candidates->count; i++) {
		const struct link *link =
			&commands->links[candidates->links[i]];

		if (link->length <= input->spent ||
		    !link_counts(&commands->state, link, input))
			continue;

		const struct step *step = failed_step(history, link, end, rule);

		if (!step || search_link(history, link, end).found)
			continue;

		const struct step *last =
			rule->cause == VPAD_MISS_SLOW ? last_step(link) : step;

		*miss = (struct vpad_miss){
			.time_ns = input->time_ns - input->late_ns,
			.move = link->move,
			.offset = step->offset,
			.length = last->offset + last->length - step->offset,
			.cause = rule->cause,
		};
		return true;
	}
	return false;
}

bool vpad_command_near_miss(const struct vpad_commands *commands,
			    int64_t after_ns, struct vpad_miss *miss)
{
	const struct history *history = &commands->state.history;

	for (uint64_t end = commands->state.decided;
	     end-- > history_oldest(history);) {
		const struct input *input = history_at(history, end);

		if (input->time_ns - input->late_ns <= after_ns)
			break;
		for (size_t i = 0; i < ARRAY_LENGTH(rules); i++)
			if (misses_by(commands, end, &rules[i], miss))
				return true;
	}
	return false;
}
