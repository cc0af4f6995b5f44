/*
 * No fixed threshold and timeout fit every hand, so both follow the motion.
 *
 *            a flick           rebound       back and forth
 * ticks      + + +++ +  +        -  -      + +++ +  - - --- -  + +++ +
 * direction    +++++++++++++                 +++++++++++-------++++++++++
 *              ^        |hold|               ^          ^      ^
 *              2 ticks                       2          3      1
 *
 * Two ticks start a stroke, since a disc at rest can flicker across one. Three
 * turn it round, since it can spring back by two. Once the hand is scratching
 * back and forth, or pushing again and again, the next stroke is expected and
 * its first tick is enough. Nothing in that tick tells it from a stray one, so
 * a disc that has once strayed there is never given the shortcut again. A
 * stroke ends when three ticks at its own recent pace have failed to come.
 */
#include "config.h"

#include "spin.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/macros.h"

/* Outlasts a few reports at 125 Hz, but not the pause between two pushes. */
#define MIN_HOLD (35 * NS_PER_MS)
/* A long spin earns up to this, so that a stumble does not end it. */
#define EARNED_HOLD (100 * NS_PER_MS)
/* Assumed when a stroke's first report is all there is to go by. */
#define USUAL_PACE (40 * NS_PER_MS)
/* The longest that a hand takes to turn the disc straight round. */
#define TURN_ROUND (150 * NS_PER_MS)
/* A quick hand is back across the last tick by now; most rebounds are not. */
#define PROMPT_RETURN (50 * NS_PER_MS)
/* A disc that is only springing back takes longer than this over a tick. */
#define DRIVEN_PACE (12 * NS_PER_MS)
/* Shaking does not go one way for so long. */
#define STEADY_TIME (30 * NS_PER_MS)
/* No report for this long is rest, whatever came before. */
#define STILL (300 * NS_PER_MS)

enum {
	HOLD_TICKS = 3,
	START_TICKS = 2,
	REVERSE_TICKS = 3,
	TICKS_PER_LAP = 256,
	/* A coarse encoder is scaled up by at most this, to 32 counts a lap. */
	MAX_TICKS_PER_STEP = 8,
	MOUSE_TICK = 12,
	/* Noise does not go one way for so many reports. */
	STEADY_RUN = 10,
};

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
	return MIN(MAX(value, low), high);
}

static int64_t lap(const struct spin *spin)
{
	return (int64_t)spin->maximum - spin->minimum + 1;
}

void spin_init(struct spin *spin, int32_t minimum, int32_t maximum)
{
	*spin = (struct spin){
		.deadline = NEVER,
		.minimum = minimum,
		.maximum = maximum,
	};
	if (minimum == maximum)
		spin->gauge = (struct spin_gauge){ MOUSE_TICK, .speed = 1 };
	else
		spin->gauge.ceiling = MAX(1, (lap(spin) + 192) / TICKS_PER_LAP);
}

/* How far a tick is ------------------------------------------------------- */

static void gauge_step(struct spin_gauge *gauge, int64_t size, int64_t limit)
{
	gauge->step = MIN(size, gauge->step ? gauge->step : limit);
}

/*
 * A wide axis may span one turn or hundreds, and a mouse has no span. But hands
 * are alike: at its quickest, one moves a disc about a tick in 1.5 ms.
 */
static void gauge_speed(struct spin_gauge *gauge, int64_t change, int64_t gap)
{
	int way = change > 0 ? 1 : -1;

	if (!gauge->speed) {
		bool onward = gauge->run * way > 0;

		gauge->run = onward ? gauge->run + way : way;
		/* A pause is not time spent turning. */
		gauge->run_time += MIN(gap, STEADY_TIME / 4);
		if (!onward)
			gauge->run_time = 0;
		gauge->speed = gauge->run * way >= STEADY_RUN &&
			       gauge->run_time >= STEADY_TIME;
	}
	if (gauge->speed && gauge->speed < gauge->ceiling)
		gauge->speed = MAX(gauge->speed,
				   llabs(change) * 1500 * NS_PER_US / gap);
}

static int64_t gauge_tick(const struct spin_gauge *gauge)
{
	int64_t tick = gauge->speed ? MIN(gauge->speed, gauge->ceiling)
				    : gauge->ceiling;

	return MAX(tick, gauge->step);
}

static int64_t tick_time(const struct spin_gauge *gauge, int64_t distance,
			 int64_t time)
{
	return time * gauge_tick(gauge) / llabs(distance);
}

static bool covers(const struct spin_gauge *gauge, struct spin_travel travel,
		   int ticks)
{
	int64_t tick = gauge_tick(gauge);

	if (ticks == 1)
		return 2 * llabs(travel.distance) > tick;
	/* Uneven scaling, or a skipped value, makes one count up to double. */
	int64_t count = gauge->step ? 2 * gauge->step : travel.stride;

	tick = MAX(tick, MIN(travel.stride, count));
	return llabs(travel.distance) > (ticks - 1) * tick;
}

static void extend(struct spin_travel *travel, int64_t distance, int64_t stride)
{
	travel->distance += distance;
	travel->stride = MAX(travel->stride, stride);
}

/* Strokes ----------------------------------------------------------------- */

static int64_t hold(const struct spin_stroke *stroke)
{
	int64_t earned = (stroke->advanced - stroke->began) / 6;

	return clamp(MAX(HOLD_TICKS * stroke->pace, MIN(earned, EARNED_HOLD)),
		     MIN_HOLD, STILL);
}

/* One count can be several steps, so a report is taken for a tick at most. */
static int64_t report_pace(const struct spin *spin, int64_t gap)
{
	return MAX(gap, tick_time(&spin->gauge, spin->moved, gap));
}

/* A hand slows down to turn round. */
static bool is_turning_round(const struct spin_stroke *stroke, int64_t now)
{
	return now - stroke->began < STILL &&
	       4 * stroke->latest > 5 * stroke->quickest;
}

static int ticks_to_reverse(const struct spin *spin, int64_t gap, int64_t now)
{
	const struct spin_stroke *stroke = &spin->stroke;
	int64_t driven = DRIVEN_PACE;

	if (spin->rebound >= 2 || !is_turning_round(stroke, now))
		return REVERSE_TICKS;
	if (stroke->pattern == SPIN_REVERSED && !spin->rebound) {
		if (now - stroke->advanced <=
		    MIN(6 * stroke->latest, PROMPT_RETURN))
			return 1;
		/* A slow hand goes back about as fast as it came. */
		driven = MAX(driven, 2 * stroke->latest);
	}
	return report_pace(spin, gap) <= driven ? 2 : REVERSE_TICKS;
}

static int ticks_needed(const struct spin *spin, int way, int64_t gap,
			int64_t now)
{
	const struct spin_stroke *stroke = &spin->stroke;

	if (way == spin->direction)
		return 1;
	if (way == -stroke->way)
		return ticks_to_reverse(spin, gap, now);
	if (stroke->pattern == SPIN_REPEATED && !spin->flicker &&
	    now - stroke->advanced < STILL)
		return 1;
	return START_TICKS;
}

/* An expected stroke that got no further than a stray tick can was one. */
static void learn_from_stroke(struct spin *spin)
{
	const struct spin_stroke *stroke = &spin->stroke;

	if (covers(&spin->gauge, stroke->travel, REVERSE_TICKS))
		return;
	if (stroke->pattern == SPIN_REVERSED)
		spin->rebound = MAX(spin->rebound, stroke->ticks);
	else if (stroke->pattern == SPIN_REPEATED && stroke->ticks == 1)
		spin->flicker = true;
}

/* A rebound that came too late to press is fair warning of a prompt one. */
static void learn_from_rest(struct spin *spin)
{
	if (spin->stroke.pattern == SPIN_REVERSED &&
	    spin->stroke.way * spin->travel.distance < 0 &&
	    covers(&spin->gauge, spin->travel, 1))
		spin->rebound = MAX(spin->rebound, 1);
}

static void forget_stroke(struct spin *spin)
{
	spin->stroke = (struct spin_stroke){ 0 };
	spin->travel = (struct spin_travel){ 0 };
}

static enum spin_pattern pattern_after(const struct spin_stroke *stroke,
				       int way, int64_t now)
{
	int64_t idle = now - stroke->advanced;

	if (way == -stroke->way && idle < TURN_ROUND)
		return SPIN_REVERSED;
	return way == stroke->way && idle < STILL ? SPIN_REPEATED : SPIN_ALONE;
}

static void begin_stroke(struct spin *spin, int way, int ticks, int64_t pace,
			 int64_t now)
{
	spin->direction = way;
	spin->stroke = (struct spin_stroke){
		.way = way,
		.pattern = pattern_after(&spin->stroke, way, now),
		.ticks = ticks,
		.began = now,
		.advanced = now,
		.pace = pace,
		.quickest = pace,
		.latest = pace,
	};
}

static void advance_stroke(struct spin *spin, int64_t now)
{
	struct spin_stroke *stroke = &spin->stroke;
	int64_t time = clamp(now - stroke->advanced, 0, STILL);

	stroke->pace += (time - stroke->pace) / 4;
	stroke->latest = tick_time(&spin->gauge, spin->travel.distance, time);
	stroke->quickest = MIN(stroke->quickest, stroke->latest);
	stroke->advanced = now;
}

static int64_t first_pace(const struct spin *spin, int way, int ticks,
			  int64_t gap)
{
	if (gap > STILL)
		return USUAL_PACE;
	if (ticks == 1) {
		/* A stroke starts about as slowly as the one before ended. */
		int64_t pace = MAX(spin->stroke.pace, spin->stroke.latest);

		/* The pause before a push says nothing of its pace. */
		return way == spin->stroke.way ? pace : MAX(gap, pace);
	}
	return MIN(report_pace(spin, gap), STILL);
}

/* A stray tick backwards, or part of a tick, buys a little time. */
static void linger(struct spin *spin, int64_t gap, int64_t now)
{
	int64_t time = hold(&spin->stroke);

	spin->deadline = MIN(MAX(spin->deadline, now + MIN(3 * gap, time)),
			     spin->stroke.advanced + 3 * time);
}

static void turn(struct spin *spin, int64_t change, bool deliberate,
		 int64_t now)
{
	int64_t gap = clamp(now - spin->reported, 1, STILL + 1);

	if (gap > STILL && !spin->direction) {
		learn_from_rest(spin);
		forget_stroke(spin);
	}
	gauge_speed(&spin->gauge, change, gap);
	spin->reported = now;
	spin->moved = change;
	extend(&spin->travel, change, llabs(change));

	int way = spin->travel.distance > 0 ? 1 : -1;
	int ticks = ticks_needed(spin, way, gap, now);

	if (!deliberate &&
	    (way * change < 0 || !covers(&spin->gauge, spin->travel, ticks))) {
		if (spin->direction)
			linger(spin, gap, now);
		return;
	}
	if (way == spin->direction)
		advance_stroke(spin, now);
	else
		begin_stroke(spin, way, ticks,
			     first_pace(spin, way, ticks, gap), now);
	extend(&spin->stroke.travel, spin->travel.distance,
	       spin->travel.stride);
	spin->travel = (struct spin_travel){ 0 };
	spin->deadline = now + hold(&spin->stroke);
}

void spin_motion(struct spin *spin, int32_t change, bool wheel, int64_t now)
{
	spin->moved = 0;
	if (!change)
		return;
	gauge_step(&spin->gauge, llabs(change), MOUSE_TICK / 2);
	turn(spin, change, wheel, now);
}

void spin_expire(struct spin *spin)
{
	learn_from_stroke(spin);
	spin->direction = 0;
	spin->deadline = NEVER;
}

/* Absolute axes ----------------------------------------------------------- */

static bool is_centre(const struct spin *spin, int64_t value)
{
	return llabs(2 * value - spin->minimum - spin->maximum) <=
	       1 + lap(spin) / 8;
}

static void set_switch(struct spin *spin, int way, int64_t now)
{
	spin->mode = way ? SPIN_SWITCH : SPIN_DISC;
	spin->direction = way;
	spin->deadline = NEVER;
	forget_stroke(spin);
	spin->reported = now;
}

/*
 * What looked like a switch is a disc that started on an end. If it was moving
 * then, that press stands for this stroke; if not, this one needs its own.
 */
static void leave_switch(struct spin *spin, int64_t now)
{
	int64_t gap = MAX(now - spin->reported, 0);

	spin->mode = SPIN_DISC;
	if (gap > STILL) {
		spin->direction = 0;
		return;
	}
	begin_stroke(spin, spin->direction, 1, gap, now);
	spin->deadline = now + hold(&spin->stroke);
}

static void move_disc(struct spin *spin, int32_t value, int64_t now)
{
	int64_t change = (int64_t)value - spin->position;
	bool wrapped = 2 * llabs(change) > lap(spin);

	if (wrapped)
		change += change > 0 ? -lap(spin) : lap(spin);
	/* Some read 0 until the disc moves, and then jump to where it is. */
	if (!spin->position && !spin->gauge.step &&
	    llabs(change) > MAX(1, lap(spin) / 8)) {
		set_switch(spin, 0, now);
		return;
	}
	if (spin->mode == SPIN_SWITCH)
		leave_switch(spin, now);
	/* The step across the wrap is often an odd one. */
	if (!wrapped)
		gauge_step(&spin->gauge, llabs(change),
			   MAX_TICKS_PER_STEP * spin->gauge.ceiling);
	turn(spin, change, false, now);
}

/*
 * A three-state axis gets to an end only from the centre, half a lap away, or
 * from the other end when it was already held. A disc does neither.
 */
void spin_position(struct spin *spin, int32_t value, int64_t now)
{
	spin->moved = 0;
	if (lap(spin) < 3)
		return;
	value = clamp(value, spin->minimum, spin->maximum);
	if (spin->mode != SPIN_UNKNOWN && value == spin->position)
		return;

	int end = (value == spin->minimum) - (value == spin->maximum);
	bool switched = spin->mode == SPIN_SWITCH
				? end || is_centre(spin, value)
				: end && is_centre(spin, spin->position);

	if (switched || spin->mode == SPIN_UNKNOWN)
		set_switch(spin, end, now);
	else
		move_disc(spin, value, now);
	spin->position = value;
}
