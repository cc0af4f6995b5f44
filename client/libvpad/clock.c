#include "config.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "failure.h"
#include "protocol.h"
#include "vpad.h"

/* Evenly spaced times, each worked out from the origin so that none drifts. */
struct grid {
	int64_t origin_ns;
	double rate;
	int64_t passed;
};

struct vpad_clock {
	struct grid steps, frames;
	int64_t catch_up_ns;
	bool started;
	int64_t now_ns;
	int64_t simulated_ns;

	/* Both own their device names, which outlive the pad's next update. */
	struct vpad_event *waiting, *given;
	size_t waiting_count, given_count, capacity;
};

static int64_t grid_time(const struct grid *grid, int64_t index)
{
	return grid->origin_ns +
	       llround((double)index * NS_PER_SECOND / grid->rate);
}

/* The last index whose time has come. */
static int64_t grid_index(const struct grid *grid, int64_t now_ns)
{
	int64_t index = llround((now_ns - grid->origin_ns) * grid->rate /
				NS_PER_SECOND);

	return index - (grid_time(grid, index) > now_ns);
}

static int check_rate(double rate)
{
	if (rate >= 1e-3 && rate <= 1e6)
		return 0;
	return fail(EINVAL, "a rate must be from 0.001 to a million, not %g",
		    rate);
}

static int out_of_memory(void)
{
	return fail(ENOMEM, "there is no memory for the frame clock");
}

int vpad_clock_set_rate(struct vpad_clock *clock, double steps_per_second)
{
	int error = steps_per_second == 0 ? 0 : check_rate(steps_per_second);

	if (!error && steps_per_second != clock->steps.rate)
		clock->steps = (struct grid){ .origin_ns = clock->simulated_ns,
					      .rate = steps_per_second };
	return error;
}

int vpad_clock_new(double steps_per_second, int64_t catch_up_ns,
		   struct vpad_clock **clock)
{
	struct vpad_clock made = { .catch_up_ns = catch_up_ns };
	int error = vpad_clock_set_rate(&made, steps_per_second);

	*clock = NULL;
	if (error)
		return error;
	if (catch_up_ns <= 0)
		return fail(EINVAL, "the time to catch up must be positive");
	*clock = malloc(sizeof(made));
	if (!*clock)
		return out_of_memory();
	**clock = made;
	return 0;
}

static void free_names(struct vpad_event *events, size_t count)
{
	for (size_t i = 0; i < count; i++)
		free((char *)events[i].device_name);
}

void vpad_clock_free(struct vpad_clock *clock)
{
	if (!clock)
		return;
	free_names(clock->waiting, clock->waiting_count);
	free_names(clock->given, clock->given_count);
	free(clock->waiting);
	free(clock->given);
	free(clock);
}

int vpad_clock_sleep(struct vpad_clock *clock, double frames_per_second)
{
	struct grid *frames = &clock->frames;
	int64_t now_ns = vpad_now();
	int error = check_rate(frames_per_second);

	if (error)
		return error;
	if (frames_per_second != frames->rate)
		*frames = (struct grid){ now_ns, frames_per_second, 0 };

	int64_t deadline_ns = grid_time(frames, frames->passed + 1);
	struct timespec deadline = { .tv_sec = deadline_ns / NS_PER_SECOND,
				     .tv_nsec = deadline_ns % NS_PER_SECOND };

	if (deadline_ns <= now_ns) {
		frames->passed = grid_index(frames, now_ns);
		return 0;
	}
	error = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline,
				NULL);
	if (error)
		return fail(error, "the frame's sleep was interrupted");
	frames->passed++;
	return 0;
}

static bool resize(struct vpad_event **events, size_t capacity)
{
	struct vpad_event *resized =
		reallocarray(*events, capacity, sizeof(**events));

	if (resized)
		*events = resized;
	return resized;
}

static int keep_events(struct vpad_clock *clock,
		       const struct vpad_event *events, size_t count)
{
	size_t needed = clock->waiting_count + count;

	if (needed > clock->capacity) {
		if (!resize(&clock->waiting, 2 * needed) ||
		    !resize(&clock->given, 2 * needed))
			return out_of_memory();
		clock->capacity = 2 * needed;
	}

	struct vpad_event *kept = clock->waiting + clock->waiting_count;

	for (size_t i = 0; i < count; i++) {
		const char *name = events[i].device_name;

		kept[i] = events[i];
		kept[i].device_name = name ? strdup(name) : NULL;
		if (name && !kept[i].device_name) {
			free_names(kept, i);
			return out_of_memory();
		}
	}
	clock->waiting_count = needed;
	return 0;
}

static void skip_lost_time(struct vpad_clock *clock)
{
	struct grid *steps = &clock->steps;

	if (steps->rate == 0) {
		if (clock->now_ns - clock->simulated_ns > clock->catch_up_ns)
			clock->simulated_ns =
				clock->now_ns - clock->catch_up_ns;
		return;
	}

	int64_t due = grid_index(steps, clock->now_ns);
	/*
	 * The half nanosecond forgives a limit rounded down from whole steps.
	 */
	int64_t most = fmax(1, (clock->catch_up_ns + 0.5) * steps->rate /
				       NS_PER_SECOND);

	if (due - steps->passed > most) {
		steps->passed = due - most;
		clock->simulated_ns = grid_time(steps, steps->passed);
	}
}

int vpad_clock_frame(struct vpad_clock *clock, int64_t now_ns,
		     const struct vpad_event *events, int count)
{
	int error = count > 0 ? keep_events(clock, events, count) : 0;

	if (error)
		return error;
	if (!clock->started)
		clock->steps.origin_ns = clock->simulated_ns = now_ns;
	if (!clock->started || now_ns > clock->now_ns)
		clock->now_ns = now_ns;
	clock->started = true;
	skip_lost_time(clock);
	return 0;
}

/*
 * Stamps from different devices can be out of order, so an event may overtake
 * one that is not yet due: but not one of its own control, and not across a
 * gap.
 */
static void give_events(struct vpad_clock *clock, int64_t end_ns)
{
	bool behind[MAX_CONTROLS + 1] = { false }, gap_waits = false;
	size_t kept = 0;

	for (size_t i = 0; i < clock->waiting_count; i++) {
		const struct vpad_event *event = &clock->waiting[i];
		bool gap = event->type == VPAD_EVENT_GAP;
		bool *row = &behind[(event->control + 1U) % sizeof(behind)];

		*row |= event->time_ns > end_ns || gap_waits || (gap && kept);
		gap_waits |= gap && *row;
		if (*row)
			clock->waiting[kept++] = *event;
		else
			clock->given[clock->given_count++] = *event;
	}
	clock->waiting_count = kept;
}

bool vpad_clock_step(struct vpad_clock *clock, struct vpad_step *step)
{
	struct grid *steps = &clock->steps;
	bool fixed = steps->rate != 0;
	int64_t start_ns = clock->simulated_ns;
	int64_t end_ns =
		fixed ? grid_time(steps, steps->passed + 1) : clock->now_ns;

	if (end_ns > clock->now_ns || end_ns == start_ns)
		return false;
	free_names(clock->given, clock->given_count);
	clock->given_count = 0;
	if (clock->waiting_count)
		give_events(clock, end_ns);
	steps->passed++;
	clock->simulated_ns = end_ns;
	*step = (struct vpad_step){
		.start_ns = start_ns,
		.end_ns = end_ns,
		.seconds = fixed ? 1 / steps->rate
				 : (double)(end_ns - start_ns) / NS_PER_SECOND,
		.events = clock->given,
		.count = clock->given_count,
	};
	return true;
}

double vpad_clock_fraction(const struct vpad_clock *clock)
{
	if (clock->steps.rate == 0)
		return 1;
	return fmin(1, (clock->now_ns - clock->simulated_ns) *
			       clock->steps.rate / NS_PER_SECOND);
}
