/* Numpad directions, and sets of them with a bit for each. */
#pragma once

#include <stdbool.h>

#include "protocol.h"

#define DIRECTION(digit) (1U << (digit))
#define ANY_DIRECTION 0x3feU
#define CARDINALS (DIRECTION(2) | DIRECTION(4) | DIRECTION(6) | DIRECTION(8))
#define NOTCHES_PER_LAP 8

enum axis {
	AXIS_X,
	AXIS_Y,
	AXIS_COUNT,
};

/* -1, 0 or +1. */
static inline int direction_along(int direction, enum axis axis)
{
	return (axis == AXIS_X ? (direction - 1) % 3 : (direction - 1) / 3) - 1;
}

static inline int direction_mirrored(int direction, bool mirror)
{
	return mirror ? direction - 2 * direction_along(direction, AXIS_X)
		      : direction;
}

/* The short way round between two that are not neutral: -4 to 3 eighths. */
static inline int direction_notches(int from, int to)
{
	static const signed char notch[] = { 0, 5, 6, 7, 4, 0, 0, 3, 2, 1 };

	return (notch[to] - notch[from] + 12) % NOTCHES_PER_LAP - 4;
}
