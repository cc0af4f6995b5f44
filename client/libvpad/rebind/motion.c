/*
 *             stick        trigger     three-state     turntable
 * maximum      /~\           /~\          |~~|          /|  /|
 * centre    __/   \__       /   \       __|  |__       / | / |  /~~~~
 * minimum                __/     \__                ~~/  |/  | /
 *
 * A stick and a trigger come home, or are held against a stop. A disc wraps
 * round, or stays wherever it is left.
 */
#include "config.h"

#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/macros.h"
#include "motion.h"

/* How long an axis must keep still for each conclusion. */
#define HOME (40 * NS_PER_MS)	      /* outlasts a spring's overshoot */
#define PAUSE (300 * NS_PER_MS)	      /* outlasts a slow disc's tick */
#define STOPPED (600 * NS_PER_MS)     /* a disc has been left */
#define UNCLEAR (1500 * NS_PER_MS)    /* the hand will tell us no more */
#define MISJUDGED (4 * NS_PER_SECOND) /* this is home after all */

static int64_t span(const struct motion *motion)
{
	return motion->maximum - motion->minimum;
}

static bool is_hat(const struct motion *motion)
{
	return span(motion) <= 2;
}

static bool within(const struct motion *motion, int64_t distance, int part)
{
	return llabs(distance) * part <= span(motion);
}

static bool is_central(const struct motion *motion, int64_t value, int part)
{
	return within(motion, 2 * value - motion->minimum - motion->maximum,
		      part / 2);
}

static bool is_end(const struct motion *motion, int64_t value)
{
	return within(motion, value - motion->minimum, 32) ||
	       within(motion, value - motion->maximum, 32);
}

static bool is_stop(const struct motion *motion, int64_t value)
{
	return value == motion->minimum || value == motion->maximum;
}

static bool is_home(const struct motion *motion)
{
	return within(motion, motion->value - motion->home, 12);
}

static bool could_spring(const struct motion *motion)
{
	return !motion->turns && (is_central(motion, motion->home, 8) ||
				  is_end(motion, motion->home));
}

static bool has_wrapped(const struct motion *motion)
{
	/* A trigger too can snap from end to end, but it does not go on. */
	return motion->run_at_wrap && motion->run >= 6 &&
	       motion->run >= motion->run_at_wrap + 2;
}

static void start_from(struct motion *motion, int64_t home)
{
	motion->home = home;
	motion->doubtful = motion->spent = motion->gradual = false;
	motion->peak = motion->travel = 0;
	motion->steps = motion->run = motion->run_at_wrap = 0;
}

void motion_init(struct motion *motion, const struct vpad_input *axis)
{
	int64_t maximum = MAX(axis->maximum, axis->minimum);
	int64_t value = MIN(MAX(axis->value, axis->minimum), maximum);

	*motion = (struct motion){ .minimum = axis->minimum,
				   .maximum = maximum,
				   .home = value,
				   .value = value,
				   .anchor = value,
				   .reported = axis->value != 0 };
	motion->centred = axis->code <= ABS_Y && axis->minimum < 0;
	if (span(motion) == 2)
		motion->home = motion->minimum + 1;
	motion->spent = value != motion->home;
}

static void count_step(struct motion *motion, int64_t step)
{
	bool wraps = !within(motion, step, 2);

	if (wraps)
		step += step < 0 ? span(motion) + 1 : -span(motion) - 1;
	if (!within(motion, step, 4) || motion->heading * step < 0)
		motion->run = motion->run_at_wrap = 0;
	if (!within(motion, step, 4))
		return;
	motion->heading = step < 0 ? -1 : 1;
	motion->travel += step;
	motion->run++;
	motion->steps += !wraps;
	if (wraps)
		motion->run_at_wrap = motion->run;
	motion->turns |= has_wrapped(motion);
}

/* A jump that the next report carries on or takes back was a real motion. */
static void resolve_doubt(struct motion *motion, int64_t value)
{
	int64_t step = value - motion->value;
	bool real =
		is_end(motion, motion->value)
			? value == motion->home || is_central(motion, value, 64)
			: step * (motion->peak < 0 ? -1 : 1) > 0 &&
				  !within(motion, step, 8);

	if (!real)
		start_from(motion, motion->value);
	motion->doubtful = false;
}

void motion_report(struct motion *motion, int32_t reported, int64_t now)
{
	int64_t value = MIN(MAX(reported, motion->minimum), motion->maximum);

	if (value == motion->value)
		return;
	if (motion->doubtful)
		resolve_doubt(motion, value);
	motion->doubtful = !motion->reported && !is_hat(motion) &&
			   !(motion->centred && is_stop(motion, value)) &&
			   !within(motion, value - motion->value, 4);
	if (motion->reported && !is_hat(motion))
		count_step(motion, value - motion->value);
	motion->gradual |=
		!is_end(motion, value) && !is_central(motion, value, 64);
	motion->changed_at = now;
	motion->reported = true;
	motion->value = value;
	if (llabs(value - motion->home) > llabs(motion->peak))
		motion->peak = value - motion->home;
	if (!within(motion, value - motion->anchor, 64)) {
		motion->anchor = value;
		motion->still_since = now;
	}
}

double motion_extent(const struct motion *motion)
{
	double way = (double)MAX(motion->maximum - motion->home,
				 motion->home - motion->minimum);

	if (motion->spent || motion->doubtful || !span(motion))
		return 0;
	return (double)llabs(could_spring(motion) ? motion->peak
						  : motion->travel) /
	       way;
}

bool motion_active(const struct motion *motion)
{
	return !motion->doubtful && !within(motion, motion->peak, 12);
}

bool motion_pulling(const struct motion *motion)
{
	return !motion->doubtful && !motion->spent && !motion->turns &&
	       is_end(motion, motion->home) &&
	       !within(motion, motion->value - motion->home, 128);
}

static int64_t time_to_be_home(const struct motion *motion)
{
	if (is_hat(motion))
		return 0;
	return motion->run_at_wrap ? PAUSE : HOME;
}

static bool has_turned(const struct motion *motion)
{
	return motion->steps >= 4 && !within(motion, motion->travel, 8);
}

/* A stick that was held when we began has sprung back. */
static bool has_centred(const struct motion *motion)
{
	return !motion->turns && !is_home(motion) &&
	       is_central(motion, motion->value, 32);
}

/* No pedal is digital, but a disc can rest on its wrap and flicker. */
static bool went_far(const struct motion *motion)
{
	return motion_extent(motion) >= 0.5 &&
	       (motion->gradual || motion->peak > 0 || is_hat(motion) ||
		!is_end(motion, motion->home));
}

void motion_age(struct motion *motion, int64_t now)
{
	int64_t still = now - motion->still_since;
	bool idle = !went_far(motion);

	if (motion->doubtful) {
		if (still >= PAUSE && !is_end(motion, motion->value))
			start_from(motion, motion->value);
	} else if (!could_spring(motion)) {
		if (still >= PAUSE && (motion->spent || has_centred(motion)))
			start_from(motion, motion->value);
	} else if (is_home(motion)) {
		if (idle && (motion->spent || motion_active(motion)) &&
		    still >= time_to_be_home(motion))
			start_from(motion, motion->home);
	} else if (has_centred(motion)) {
		if (still >= (motion->spent ? HOME : STOPPED))
			start_from(motion, motion->value);
	} else if (still >= MISJUDGED && !is_hat(motion) &&
		   !(motion->spent && is_end(motion, motion->value))) {
		start_from(motion, motion->value);
	}
}

static bool conclude(struct vpad_gesture *gesture, enum vpad_gesture_kind kind,
		     int64_t direction)
{
	gesture->kind = kind;
	gesture->direction = direction < 0 ? -1 : 1;
	return true;
}

/* A pedal at its maximum and a trigger being let go differ only in the end. */
static bool is_complete(const struct motion *motion, int64_t now)
{
	int64_t still = now - motion->still_since;
	double extent = motion_extent(motion);

	if (is_home(motion))
		return went_far(motion) && still >= time_to_be_home(motion);
	if (is_end(motion, motion->home) && motion->peak < 0)
		return false;
	if (is_stop(motion, motion->value))
		return extent >= 0.5 && now - motion->changed_at >= PAUSE;
	return extent >= 0.8 && still >= UNCLEAR && !has_centred(motion);
}

static bool judge_spring(const struct motion *motion, int64_t now,
			 struct vpad_gesture *gesture)
{
	int64_t still = now - motion->still_since;
	bool from_end = is_end(motion, motion->home);

	/* Its driver had it at 0 until it first moved. */
	if (from_end && !motion->gradual && has_centred(motion) &&
	    is_end(motion, motion->home + motion->peak) && still >= HOME)
		return conclude(gesture, VPAD_GESTURE_THREE_STATE,
				motion->peak);
	if (!is_complete(motion, now))
		return still >= UNCLEAR && has_turned(motion) &&
		       !is_home(motion) && !is_end(motion, motion->value) &&
		       conclude(gesture, VPAD_GESTURE_TURNTABLE,
				motion->travel);
	if (from_end)
		return conclude(gesture, VPAD_GESTURE_TRIGGER, motion->peak);
	return conclude(gesture,
			motion->gradual ? VPAD_GESTURE_STICK
					: VPAD_GESTURE_THREE_STATE,
			motion->peak);
}

bool motion_verdict(const struct motion *motion, int64_t now,
		    struct vpad_gesture *gesture)
{
	int64_t still = now - motion->still_since;

	gesture->wraps = motion->turns;
	if (motion->spent || motion->doubtful)
		return false;
	if (is_hat(motion))
		return motion->peak &&
		       conclude(gesture, VPAD_GESTURE_HAT, motion->peak);
	if (could_spring(motion))
		return judge_spring(motion, now, gesture);
	return has_turned(motion) && (motion->turns || still >= STOPPED) &&
	       conclude(gesture, VPAD_GESTURE_TURNTABLE, motion->travel);
}
