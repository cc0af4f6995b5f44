#include "config.h"

#include "spin.h"

#include <stdlib.h>

#include "common/macros.h"

#define MIN_HOLD (35 * NS_PER_MS)
#define MAX_HOLD (300 * NS_PER_MS)

void spin_init(struct spin *spin, int32_t minimum, int32_t maximum)
{
	*spin = (struct spin){ .deadline = NEVER,
			       .minimum = minimum,
			       .maximum = maximum };
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
	return value < low ? low : value > high ? high : value;
}

static void turn(struct spin *spin, int64_t change, bool deliberate,
		 int64_t now)
{
	int64_t gap = now - spin->reported;

	spin->moved = change;
	if (!change)
		return;
	if (!spin->step || llabs(change) < spin->step)
		spin->step = llabs(change);
	if (gap > MAX_HOLD)
		spin->travel = 0;
	spin->reported = now;
	spin->travel += change;

	int way = spin->travel > 0 ? 1 : -1;
	bool rebound = way == -spin->last_direction &&
		       now - spin->advanced < MAX_HOLD / 2;
	int ticks = way == spin->direction || deliberate ? 0 : rebound ? 3 : 1;

	if (2 * llabs(spin->travel) <= (ticks ? ticks + 2 : 0) * spin->step)
		return;
	gap = clamp(gap, 0, MAX_HOLD);
	spin->pace = way == spin->direction ? (3 * spin->pace + gap) / 4 : gap;
	spin->direction = spin->last_direction = way;
	spin->travel = 0;
	spin->advanced = now;
	spin->deadline = now + clamp(3 * spin->pace, MIN_HOLD, MAX_HOLD);
}

static bool is_centre(const struct spin *spin, int64_t value)
{
	return llabs(2 * value - spin->minimum - spin->maximum) <= 1;
}

void spin_position(struct spin *spin, int32_t value, int64_t now)
{
	int64_t lap = (int64_t)spin->maximum - spin->minimum + 1;

	spin->moved = 0;
	if (lap < 3)
		return;
	value = clamp(value, spin->minimum, spin->maximum);

	int end = (value == spin->minimum) - (value == spin->maximum);
	int64_t change = (int64_t)value - spin->position;

	if ((end && (!spin->located || spin->switched ||
		     is_centre(spin, spin->position))) ||
	    (spin->switched && is_centre(spin, value))) {
		spin->direction = end;
		spin->switched = end;
		spin->deadline = NEVER;
	} else if (spin->located) {
		if (spin->switched)
			spin->deadline = now + MIN_HOLD;
		spin->switched = false;
		if (2 * llabs(change) > lap)
			change += change > 0 ? -lap : lap;
		turn(spin, change, false, now);
	}
	spin->position = value;
	spin->located = true;
}

void spin_motion(struct spin *spin, int32_t change, bool wheel, int64_t now)
{
	turn(spin, change, wheel, now);
}

void spin_expire(struct spin *spin)
{
	spin->direction = 0;
	spin->deadline = NEVER;
}
