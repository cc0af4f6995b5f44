/*
 * The song's time as a function of CLOCK_MONOTONIC. It follows the sound card
 * by changing its rate, never its value, and never changes the past: a press
 * has the same song time however late it is asked for.
 */
#pragma once

#include <stdatomic.h>

#include "beat/support.h"

/* With one steer in 0.1 s, the past is kept for 100 s. */
#define CLOCK_KNOTS 1024

struct clock_knot {
	int64_t real, song;
	double rate;
};

struct song_clock {
	struct clock_knot knots[CLOCK_KNOTS];
	_Atomic size_t count; /* raised after its knot is written */
	double drift;	      /* of the card, as learned so far */
};

void song_clock_start(struct song_clock *clock, int64_t real, int64_t song);

/* Any thread may ask, while one steers. */
int64_t song_clock_at(const struct song_clock *clock, int64_t real);

/* `error` is how far the card was ahead of the clock since the last steer. */
void song_clock_steer(struct song_clock *clock, int64_t real, int64_t error);
