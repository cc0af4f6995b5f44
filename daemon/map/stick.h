/* Turns a stick's digital and analog sources into a position and direction. */
#pragma once

#include "config/options.h"
#include "protocol.h"

struct vector {
	double x, y; /* up is positive */
};

/* What SOCD remembers of one pair of opposite directions. */
struct opposites {
	bool negative, positive;
	int newer; /* -1, +1, or 0 if both came at once */
};

struct stick {
	struct opposites horizontal, vertical;
	struct vector position;
	int direction;
};

struct stick_input {
	bool left, right, up, down;
	struct vector analog; /* subject to the dead zone */
	struct vector exact;  /* mouse motion, which needs none */
};

void stick_update(struct stick *stick, const struct stick_input *input,
		  const struct options *options);

/* What is left of a distance from rest, stretched so that 1 stays 1. */
double past_deadzone(double distance, double deadzone);
