/*
 * One sweep back through the history, from the input that would end the link.
 * Each input that fits a step opens a window for the step before it. Several
 * steps may be sought at once, so that a wrong guess needs no backtracking, and
 * the sweep ends when all windows have closed.
 */
#include "config.h"

#include <stdlib.h>

#include "common/macros.h"
#include "search.h"

#define STEP(index) (UINT64_C(1) << (index))

struct search {
	const struct history *history;
	const struct link *link;
	uint64_t oldest;
	int64_t earliest_ns;
	bool old_side; /* read every direction as facing `left` */
	bool left;
	uint64_t first; /* the result */
};

/* The inputs that make one step. */
struct span {
	uint64_t first, last;
	int64_t begin_ns;
};

struct window {
	int64_t from_ns, until_ns;
	const struct step *next_step;
	const struct input *next_input;
};

/* By Hall's theorem: every n members must have n buttons among them. */
bool chord_is_met(const struct step *chord, uint32_t buttons)
{
	for (unsigned some = (1U << chord->member_count) - 1; some; some--) {
		uint32_t usable = 0;

		for (int i = 0; i < chord->member_count; i++)
			if (some >> i & 1)
				usable |= chord->members[i] & buttons;
		if (__builtin_popcount(usable) < __builtin_popcount(some))
			return false;
	}
	return true;
}

static bool is_free(const struct search *search, const struct input *input)
{
	return input->spent < search->link->length;
}

static uint32_t charge_us(const struct step *step, const struct input *input)
{
	uint32_t least = UINT32_MAX;

	for (int axis = 0; axis < AXIS_COUNT; axis++)
		if (step->axes >> axis & 1 && input->charge_us[axis] < least)
			least = input->charge_us[axis];
	return least;
}

static bool points(const struct search *search, const struct step *step,
		   const struct input *input)
{
	bool mirror = search->old_side && input->left != search->left &&
		      !step->seconds;

	if (!(step->directions &
	      DIRECTION(direction_mirrored(input->direction, mirror))))
		return false;
	if (step->seconds && !(step->seconds & DIRECTION(input->second)))
		return false;
	if (!(step->flags & STEP_FRESH))
		return true;
	return !(step->directions &
		 DIRECTION(direction_mirrored(input->was_direction, mirror))) ||
	       (step->seconds &&
		!(step->seconds & DIRECTION(input->was_second)));
}

/* A timer's input is for the steps that ask for just its time. */
static bool lasted(const struct step *step, const struct input *input)
{
	if (input->kind == INPUT_CHARGED)
		return charge_us(step, input) == step->charge_us;
	if (input->kind == INPUT_HELD && input->hold_us != step->hold_us)
		return false;
	return input->hold_us >= step->hold_us &&
	       charge_us(step, input) >= step->charge_us;
}

static bool meets(const struct search *search, const struct step *step,
		  const struct input *input)
{
	return (!step->directions || points(search, step, input)) &&
	       (!step->buttons || step->buttons & BUTTON(input->button)) &&
	       (!step->holding || step->holding & input->held) &&
	       is_free(search, input) && lasted(step, input);
}

static bool find_turn(const struct search *search, const struct step *step,
		      struct span *span)
{
	const struct input *end = history_at(search->history, span->last);
	int to = direction_mirrored(end->direction, end->left), turned = 0;

	for (uint64_t i = span->last; i-- > search->oldest;) {
		const struct input *input = history_at(search->history, i);

		if (end->time_ns - input->time_ns > step->spread_ns ||
		    input->time_ns < search->earliest_ns)
			break;
		if (input->kind != INPUT_LEAVE || input->direction == NEUTRAL)
			continue;

		int from = direction_mirrored(input->direction, input->left);
		int notches = direction_notches(from, to);

		if (abs(notches) > 2 || !is_free(search, input))
			break;
		to = from;
		turned += notches;
		if (abs(turned) >= step->notches) {
			span->first = i;
			span->begin_ns = input->time_ns;
			return true;
		}
	}
	return false;
}

/* Adds the chord's buttons from `stride` 1, later, or -1, earlier inputs. */
static uint32_t gather_chord(const struct search *search,
			     const struct step *step, struct span *span,
			     uint64_t at, int stride, uint32_t buttons)
{
	const struct history *history = search->history;
	const struct input *anchor = history_at(history, at);
	uint64_t stop = stride > 0 ? history->count : search->oldest - 1;

	for (uint64_t i = at; i != stop; i += stride) {
		const struct input *input = history_at(history, i);

		if (llabs(input->time_ns - anchor->time_ns) > step->spread_ns)
			break;
		if (input->kind != anchor->kind || !is_free(search, input) ||
		    !(step->buttons & ~buttons & BUTTON(input->button)))
			continue;
		buttons |= BUTTON(input->button);
		if (stride > 0) {
			span->last = i;
		} else {
			span->first = i;
			span->begin_ns = input->time_ns;
		}
	}
	return buttons;
}

static struct span span_of(const struct search *search, const struct step *step,
			   uint64_t at)
{
	const struct input *input = history_at(search->history, at);
	struct span span = { at, at, input->time_ns };

	if (step->flags & STEP_SPANS)
		span.begin_ns -=
			NS_PER_US * (step->hold_us ? input->hold_us
						   : charge_us(step, input));
	return span;
}

static bool fits(const struct search *search, const struct step *step,
		 uint64_t at, struct span *span)
{
	const struct input *input = history_at(search->history, at);

	if (!(step->kinds & KIND(input->kind)) || !meets(search, step, input))
		return false;
	*span = span_of(search, step, at);
	if (step->member_count > 1)
		return chord_is_met(
			step, gather_chord(search, step, span, at, -1, 0));
	return !step->notches || find_turn(search, step, span);
}

/* Two flicks must be within 30 degrees, whose squared cosine is 3/4. */
static bool is_aligned(const struct input *a, const struct input *b)
{
	if (a->kind != INPUT_FLICK || b->kind != INPUT_FLICK)
		return true;

	int64_t dot = a->x * b->x + a->y * b->y;
	int64_t squares = (int64_t)(a->x * a->x + a->y * a->y) *
			  (b->x * b->x + b->y * b->y);

	return dot > 0 && 4 * dot * dot >= 3 * squares;
}

static bool is_stray(const struct window *window, const struct input *input)
{
	const struct step *step = window->next_step;

	if (input->kind == INPUT_FLICK)
		return step->kinds & step[-1].kinds & KIND(INPUT_FLICK);
	if (!(step->flags & (STEP_STRICT | STEP_DASH)))
		return false;
	/* What a step of several inputs is made of is no stray. */
	if ((step->flags & STEP_SPANS || step->spread_ns) &&
	    input->time_ns >= window->until_ns)
		return false;
	return input->kind == INPUT_ENTER ||
	       (input->kind == INPUT_PRESS && step->flags & STEP_STRICT);
}

/* Returns the steps to seek now that step `index` has been found. */
static uint64_t open_windows(const struct search *search, int index,
			     const struct span *span, struct window *windows)
{
	const struct step *step = &search->link->steps[index];

	windows[index - 1] = (struct window){
		.from_ns = span->begin_ns - step->window_ns,
		.until_ns = span->begin_ns,
		.next_step = step,
		.next_input = history_at(search->history, span->last),
	};
	if (index < 2 || !(step[-1].flags & STEP_OPTIONAL))
		return STEP(index - 1);
	windows[index - 2] = windows[index - 1];
	return STEP(index - 1) | STEP(index - 2);
}

static bool begins(struct search *search, const struct span *span)
{
	search->first = span->first;
	return !search->old_side ||
	       history_at(search->history, span->first)->left == search->left;
}

/* Finds all the steps before `index`, which `next` stands for. */
static bool find_earlier(struct search *search, int index,
			 const struct span *next)
{
	if (!index)
		return begins(search, next);

	struct window windows[MAX_STEPS];
	uint64_t sought = open_windows(search, index, next, windows);

	for (uint64_t at = next->first; sought && at-- > search->oldest;) {
		const struct input *input = history_at(search->history, at);
		uint64_t opened = 0;

		if (input->time_ns < search->earliest_ns)
			break;
		/* Lowest first, so that no input serves two steps. */
		for (uint64_t rest = sought; rest; rest &= rest - 1) {
			int k = __builtin_ctzll(rest);
			const struct window *window = &windows[k];
			bool past = input->time_ns < window->from_ns;
			struct span span;

			if (past || is_stray(window, input))
				sought &= ~STEP(k);
			if (past || input->time_ns > window->until_ns ||
			    !fits(search, &search->link->steps[k], at, &span) ||
			    !is_aligned(input, window->next_input))
				continue;
			if (k)
				opened |=
					open_windows(search, k, &span, windows);
			else if (begins(search, &span))
				return true;
		}
		sought |= opened;
	}
	return false;
}

/* Finds the motion with its last direction just after the button. */
static bool find_late_direction(struct search *search, struct span *button)
{
	const struct link *link = search->link;
	const struct history *history = search->history;
	int index = link->step_count - 2;
	int64_t until_ns = button->begin_ns + link->early_ns;
	struct span span;

	for (uint64_t at = button->first + 1;
	     at < history->count &&
	     history_at(history, at)->time_ns <= until_ns;
	     at++) {
		if (fits(search, &link->steps[index], at, &span) &&
		    find_earlier(search, index, &span)) {
			button->last = at > button->last ? at : button->last;
			return true;
		}
	}
	return false;
}

static bool lacks_only_last_direction(struct search *search,
				      const struct span *button)
{
	const struct step *steps = search->link->steps;
	int index = search->link->step_count - 2;

	/* A direction that counts once it is left may still be held. */
	if (index == 1 && steps->kinds == KIND(INPUT_LEAVE) &&
	    meets(search, steps, history_at(search->history, button->first)))
		return true;
	return find_earlier(search, index, button);
}

/* The last step looks ahead too: its chord may have begun with this input. */
static bool gather_last_chord(const struct search *search, uint64_t end,
			      struct span *span, uint32_t *members)
{
	const struct step *step = last_step(search->link);

	*members = gather_chord(search, step, span, end, 1, 0);
	if (search->link->kara)
		*members = gather_chord(search, step, span, end, -1, *members);
	return chord_is_met(step, *members);
}

static struct finding search_from(struct search *search, uint64_t end)
{
	const struct link *link = search->link;
	const struct step *step = last_step(link);
	const struct input *input = history_at(search->history, end);
	struct finding finding = { .hope_ns = INT64_MIN };

	if (!meets(search, step, input))
		return finding;

	struct span span = span_of(search, step, end);

	search->earliest_ns = span.begin_ns - link->total_ns;
	if (step->notches && !find_turn(search, step, &span))
		return finding;

	bool together = step->member_count < 2 ||
			gather_last_chord(search, end, &span, &finding.members);

	if (!together && link->kara)
		return finding;
	if (find_earlier(search, link->step_count - 1, &span) ||
	    (link->early_ns && find_late_direction(search, &span))) {
		finding.found = together;
		finding.old_side = search->old_side;
		finding.first = search->first;
		finding.last = span.last;
		finding.hope_ns = input->time_ns + step->spread_ns;
	} else if (link->early_ns && lacks_only_last_direction(search, &span)) {
		finding.hope_ns = input->time_ns + link->early_ns;
	}
	return finding;
}

struct finding search_link(const struct history *history,
			   const struct link *link, uint64_t end)
{
	const struct input *input = history_at(history, end);
	struct search search = {
		.history = history,
		.link = link,
		.oldest = history_oldest(history),
		.left = !input->left,
	};
	struct finding finding = search_from(&search, end);

	if (finding.found || link->step_count == 1 ||
	    history->turned_ns < input->time_ns - link->total_ns)
		return finding;
	search.old_side = true;

	struct finding other = search_from(&search, end);

	return other.found || other.hope_ns > finding.hope_ns ? other : finding;
}
