/* A level is how far an input is from rest, from -1 to 1. */
#pragma once

#include <stdbool.h>

#define LETS_GO_AT 0.8 /* of the threshold */
#define LEVEL_ROUNDING 1e-9

static inline double level_clamp(double level)
{
	return level > 1 ? 1 : level < -1 ? -1 : level;
}

static inline bool level_is_down(double level, double threshold, bool was_down)
{
	return was_down ? level > threshold * LETS_GO_AT + LEVEL_ROUNDING
			: level >= threshold - LEVEL_ROUNDING;
}
