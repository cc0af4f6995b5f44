/* "Rising Edge", the song that comes with the game, as a list of tones. */
#pragma once

#include "beat/support.h"

#define MUSIC_BPM 150
#define STEPS_PER_BAR 16
#define STEP_SECONDS (60.0 / MUSIC_BPM / 4)

enum instrument {
	INSTRUMENT_LEAD,
	INSTRUMENT_SCRATCH,
	INSTRUMENT_CRASH,
	INSTRUMENT_KICK,
	INSTRUMENT_SNARE,
	INSTRUMENT_PLUCK,
	INSTRUMENT_BASS,
	INSTRUMENT_HAT,
	INSTRUMENT_OPEN_HAT,
	INSTRUMENT_PAD,
	INSTRUMENT_COUNT,
};

struct tone {
	int step; /* in sixteenths from the start */
	enum instrument instrument;
	int pitch;  /* as in MIDI; 0 for drums */
	int length; /* in steps */
};

struct music {
	struct tone *tones; /* by step, then instrument */
	size_t count;
};

/* Free `tones` afterwards. */
struct music compose(void);
