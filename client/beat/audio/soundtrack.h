/* The sounds of a play that are known beforehand, placed to the sample. */
#pragma once

#include "beat/audio/mixer.h"
#include "beat/judge/replay.h"

struct soundtrack {
	struct cue *cues; /* by time */
	size_t count;
};

/*
 * Collects the background, the lanes that the game plays, and the keysounds of
 * the strokes that the replay has so far. Free `cues` afterwards.
 */
struct soundtrack soundtrack_of(const struct chart *chart,
				struct replay *replay);

/* Writes all of it, from time 0, as a 16-bit WAV file. */
bool soundtrack_write(const struct soundtrack *soundtrack,
		      const struct bank *bank, double gain, const char *path,
		      struct problem *problem);
