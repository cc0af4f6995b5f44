#include "config.h"

#include "beat/audio/clock.h"

/* A critically damped loop that settles in a few seconds. */
#define ERROR_GAIN 1.0	/* per second */
#define DRIFT_GAIN 0.25 /* per second squared */
#define MAX_SLEW 0.01

void song_clock_start(struct song_clock *clock, int64_t real, int64_t song)
{
	clock->knots[0] = (struct clock_knot){ real, song, 1 };
	clock->drift = 0;
	clock->count = 1;
}

int64_t song_clock_at(const struct song_clock *clock, int64_t real)
{
	size_t index = clock->count - 1;
	/* Keep well away from the knot that is overwritten next. */
	size_t oldest = index - MIN(index, CLOCK_KNOTS - 16);

	while (index > oldest && clock->knots[index % CLOCK_KNOTS].real > real)
		index--;

	const struct clock_knot *knot = &clock->knots[index % CLOCK_KNOTS];
	return knot->song + (int64_t)((double)(real - knot->real) * knot->rate);
}

void song_clock_steer(struct song_clock *clock, int64_t real, int64_t error)
{
	size_t count = clock->count;
	int64_t since = real - clock->knots[(count - 1) % CLOCK_KNOTS].real;
	double seconds = MIN((double)since / NS_PER_SECOND, 1);
	double ahead = (double)error / NS_PER_SECOND;

	clock->drift = CLAMP(clock->drift + DRIFT_GAIN * ahead * seconds,
			     -MAX_SLEW, MAX_SLEW);
	clock->knots[count % CLOCK_KNOTS] = (struct clock_knot){
		.real = real,
		.song = song_clock_at(clock, real),
		.rate = 1 + CLAMP(clock->drift + ERROR_GAIN * ahead, -MAX_SLEW,
				  MAX_SLEW),
	};
	clock->count = count + 1;
}
