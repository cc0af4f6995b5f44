#include "config.h"

#include <math.h>

#include "level.h"
#include "stick.h"

#define TAN_22_5_DEGREES 0.41421356237
/* A direction holds for five degrees beyond its sector. */
#define COS_27_5_DEGREES 0.88701083318

double past_deadzone(double distance, double deadzone)
{
	return distance > deadzone ? (distance - deadzone) / (1 - deadzone) : 0;
}

static double length(struct vector vector)
{
	return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static double resolve(struct opposites *pair, bool negative_key,
		      bool positive_key, double analog, enum socd mode)
{
	double negative = negative_key ? 1 : analog < 0 ? -analog : 0;
	double positive = positive_key ? 1 : analog > 0 ? analog : 0;
	bool new_negative = negative > 0 && !pair->negative;
	bool new_positive = positive > 0 && !pair->positive;

	if (new_negative || new_positive)
		pair->newer = new_positive - new_negative;
	pair->negative = negative > 0;
	pair->positive = positive > 0;
	if (!pair->negative || !pair->positive)
		return positive - negative;

	int winner = mode == SOCD_LAST	  ? pair->newer
		     : mode == SOCD_FIRST ? -pair->newer
					  : mode == SOCD_UP;
	return winner > 0 ? positive : winner < 0 ? -negative : 0;
}

static bool stays_in(int direction, struct vector position, double distance)
{
	int column = (direction - 1) % 3 - 1, row = (direction - 1) / 3 - 1;
	double along = column * position.x + row * position.y;

	return along >=
	       COS_27_5_DEGREES * distance * (column && row ? M_SQRT2 : 1);
}

static int step(double along, double across)
{
	if (fabs(along) <= fabs(across) * TAN_22_5_DEGREES)
		return 0;
	return along > 0 ? 1 : -1;
}

static int direction_of(struct vector position, int previous,
			const struct options *options)
{
	double distance = length(position), deadzone = options->deadzone;
	/* The threshold is of the stick's travel, and clears the dead zone. */
	double travel = deadzone + distance * (1 - deadzone);
	double least = deadzone / LETS_GO_AT < 1 ? deadzone / LETS_GO_AT : 1;

	if (distance == 0 ||
	    !level_is_down(travel,
			   options->threshold > least ? options->threshold
						      : least,
			   previous != NEUTRAL))
		return NEUTRAL;
	if (previous != NEUTRAL && stays_in(previous, position, distance))
		return previous;
	return NEUTRAL + step(position.x, position.y) +
	       3 * step(position.y, position.x);
}

void stick_update(struct stick *stick, const struct stick_input *input,
		  const struct options *options)
{
	struct vector analog = input->analog;
	double distance = length(analog);
	/* The corners of a square gate lie beyond 1, and are left there. */
	double factor =
		distance >= 1 ? 1
		: distance > 0
			? past_deadzone(distance, options->deadzone) / distance
			: 0;
	enum socd sideways =
		options->socd == SOCD_UP ? SOCD_NEUTRAL : options->socd;

	stick->position.x = resolve(
		&stick->horizontal, input->left, input->right,
		level_clamp(analog.x * factor + input->exact.x), sideways);
	stick->position.y = resolve(
		&stick->vertical, input->down, input->up,
		level_clamp(analog.y * factor + input->exact.y), options->socd);
	stick->direction =
		direction_of(stick->position, stick->direction, options);
}
