/*
 * Two detuned saws, a sine and noise, through a filter, an envelope and echo.
 */
#include "config.h"

#include <math.h>
#include <stdlib.h>

#include "beat/builtin/synth.h"

#define ECHO_SECONDS (3 * STEP_SECONDS)
#define ECHOES 2

/* Times are seconds, and frequencies hertz. */
struct patch {
	double level, pan;
	double saw, sine, noise;
	double detune;
	double frequency;	/* of a drum */
	double bend, bend_time; /* the pitch starts this many times higher */
	double cutoff, sweep, sweep_time, resonance;
	bool high_pass;
	double attack, decay, sustain, release;
	double length; /* of a sound that ignores its tone's */
	double echo;
};

/* clang-format off */
static const struct patch patches[INSTRUMENT_COUNT] = {
	[INSTRUMENT_LEAD] = { .level = 0.34, .saw = 0.8, .sine = 0.5,
		.detune = 0.004, .cutoff = 2800, .sweep = 4000,
		.sweep_time = 0.12, .resonance = 0.2, .attack = 0.003,
		.decay = 0.2, .sustain = 0.65, .release = 0.05, .echo = 0.28 },
	[INSTRUMENT_SCRATCH] = { .level = 0.36, .saw = 0.8, .noise = 0.6,
		.detune = 0.03, .bend = 4, .bend_time = 0.04, .cutoff = 700,
		.sweep = 3500, .sweep_time = 0.05, .resonance = 0.7,
		.attack = 0.004, .decay = 0.1, .release = 0.03, .length = 0.13 },
	[INSTRUMENT_CRASH] = { .level = 0.24, .pan = -0.2, .noise = 1,
		.cutoff = 4200, .resonance = 0.2, .high_pass = true,
		.attack = 0.001, .decay = 0.45, .release = 0.4, .length = 1.4 },
	[INSTRUMENT_KICK] = { .level = 0.8, .sine = 1, .noise = 0.15,
		.frequency = 50, .bend = 3.5, .bend_time = 0.022, .cutoff = 300,
		.sweep = 5000, .sweep_time = 0.008, .attack = 0.0005,
		.decay = 0.12, .release = 0.06, .length = 0.2 },
	[INSTRUMENT_SNARE] = { .level = 0.5, .sine = 0.6, .noise = 0.9,
		.frequency = 185, .bend = 0.6, .bend_time = 0.015,
		.cutoff = 7000, .attack = 0.0005, .decay = 0.055,
		.release = 0.05, .length = 0.18 },
	[INSTRUMENT_PLUCK] = { .level = 0.26, .pan = 0.3, .saw = 1, .sine = 0.3,
		.detune = 0.002, .cutoff = 700, .sweep = 5000,
		.sweep_time = 0.05, .resonance = 0.35, .attack = 0.001,
		.decay = 0.1, .release = 0.06, .length = 0.2, .echo = 0.3 },
	[INSTRUMENT_BASS] = { .level = 0.36, .saw = 0.9, .sine = 0.7,
		.cutoff = 320, .sweep = 1500, .sweep_time = 0.06,
		.resonance = 0.4, .attack = 0.002, .decay = 0.15,
		.sustain = 0.5, .release = 0.03, .length = 0.15 },
	[INSTRUMENT_HAT] = { .level = 0.15, .pan = 0.25, .noise = 1,
		.cutoff = 8000, .high_pass = true, .attack = 0.0005,
		.decay = 0.016, .release = 0.02, .length = 0.06 },
	[INSTRUMENT_OPEN_HAT] = { .level = 0.14, .pan = -0.25, .noise = 1,
		.cutoff = 7000, .resonance = 0.3, .high_pass = true,
		.attack = 0.001, .decay = 0.08, .release = 0.04, .length = 0.14 },
	[INSTRUMENT_PAD] = { .level = 0.1, .saw = 1, .detune = 0.006,
		.cutoff = 1500, .attack = 0.08, .decay = 1, .sustain = 0.7,
		.release = 0.2 },
};
/* clang-format on */

struct filter {
	double band, low;
};

struct player {
	const struct patch *patch;
	int rate;
	double frequency, length;
	double phases[CHANNELS], sine_phase;
	struct filter filters[CHANNELS];
	unsigned short random[3];
};

/* Moves on by `step` of a cycle, and rounds off the edge against aliasing. */
static double saw(double *phase, double step)
{
	*phase += step;
	*phase -= floor(*phase);

	double after = *phase / step, before = (1 - *phase) / step;
	double value = 2 * *phase - 1;
	if (after < 1)
		return value + (1 - after) * (1 - after);
	return before < 1 ? value - (1 - before) * (1 - before) : value;
}

/* A state-variable filter; `warp` is tan(pi * cutoff / rate). */
static double filter(struct filter *state, const struct patch *patch,
		     double warp, double input)
{
	double damping = 1.4 * (1 - patch->resonance);
	double high = (input - (damping + warp) * state->band - state->low) /
		      (1 + warp * (damping + warp));
	double band = state->band + warp * high;
	double low = state->low + warp * band;

	state->band = band + warp * high;
	state->low = low + warp * band;
	return patch->high_pass ? high : low;
}

static double fall(double amount, double time, double constant)
{
	return amount ? amount * exp(-time / constant) : 0;
}

static double envelope(const struct player *player, double time)
{
	const struct patch *patch = player->patch;
	double released = MAX(time - player->length, 0) / patch->release;

	return MIN(time / patch->attack, 1) * (1 - released) *
	       (patch->sustain + fall(1 - patch->sustain, time, patch->decay));
}

static void play_frame(struct player *player, double time, float *out)
{
	const struct patch *patch = player->patch;
	double step = player->frequency / player->rate *
		      (1 + fall(patch->bend, time, patch->bend_time));
	double cutoff =
		patch->cutoff + fall(patch->sweep, time, patch->sweep_time);
	double warp = tan(M_PI * cutoff / player->rate);
	double level = patch->level * envelope(player, time);
	double sine = patch->sine * sin(2 * M_PI * player->sine_phase);
	double saws[CHANNELS] = {
		saw(&player->phases[0], step * (1 - patch->detune)),
		saw(&player->phases[1], step * (1 + patch->detune)),
	};

	player->sine_phase += step;
	for (int side = 0; side < CHANNELS; side++) {
		/* Minus, to be in phase with a rising saw's fundamental. */
		double mix =
			patch->saw * (0.7 * saws[side] + 0.3 * saws[!side]) -
			sine + patch->noise * (2 * erand48(player->random) - 1);

		out[side] = (float)(level *
				    (1 + (side ? patch->pan : -patch->pan)) *
				    filter(&player->filters[side], patch, warp,
					   mix));
	}
}

/* From side to side. Backwards, so that only the dry sound is repeated. */
static void add_echoes(float *data, size_t frames, size_t delay, double level)
{
	for (size_t frame = frames; frame--;)
		for (size_t echo = 1; echo <= ECHOES; echo++)
			data[CHANNELS * (frame + echo * delay) + echo % 2] +=
				(float)(data[CHANNELS * frame] * level /
					(double)echo);
}

char *synth_name(const struct tone *tone)
{
	return format_text("%d-%d-%d", tone->instrument, tone->pitch,
			   tone->length);
}

void synthesise(struct sample *sample, const char *name, int rate)
{
	char *rest;
	const struct patch *patch = &patches[strtol(name, &rest, 10)];
	double pitch = (double)strtol(rest + 1, &rest, 10);
	double steps = (double)strtol(rest + 1, NULL, 10);
	struct player player = {
		.patch = patch,
		.rate = rate,
		.frequency = patch->frequency ? patch->frequency
					      : 440 * exp2((pitch - 69) / 12),
		.length = patch->length ? patch->length
					: (steps - 0.3) * STEP_SECONDS,
	};
	size_t dry = (size_t)((player.length + patch->release) * rate);
	size_t delay = patch->echo ? (size_t)(ECHO_SECONDS * rate) : 0;
	size_t frames = dry + ECHOES * delay;
	float *data = allocate(frames, CHANNELS * sizeof(*data));

	for (size_t frame = 0; frame < dry; frame++)
		play_frame(&player, (double)frame / rate,
			   &data[CHANNELS * frame]);
	if (delay)
		add_echoes(data, dry, delay, patch->echo);
	sample_append(sample, data, frames, CHANNELS);
	free(data);
}
