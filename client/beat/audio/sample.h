/* One sound in memory, ready to mix. */
#pragma once

#include <stdatomic.h>

#include "beat/support.h"

#define CHANNELS 2
#define DEFAULT_RATE 44100

struct sample {
	int16_t *data; /* interleaved stereo */
	size_t frames;
};

/* Adds frames of any number of channels, whose full scale is 1. */
void sample_append(struct sample *sample, const float *data, size_t frames,
		   int channels);

/*
 * Decodes a file at the given rate, taking the bytes that it fills from
 * `budget` and giving up once that is negative. Returns NULL, or the end of a
 * sentence that says why the sample is empty.
 */
const char *sample_load(struct sample *sample, const char *path, int rate,
			_Atomic int64_t *budget);
