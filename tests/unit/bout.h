/* A simulated player, whose every bout follows from its seed. */
#pragma once

#include "vpad.h"

/* Controls 0 to 5 are LP, MP, HP, LK, MK and HK. */
enum {
	BOUT_BUTTONS = 6,
	BOUT_STICK = BOUT_BUTTONS,
	BOUT_SECOND_STICK,
};

struct bout {
	struct vpad_event *events; /* in order of time; free() them */
	int count;
};

/* A rough bout also has gaps, forced releases, twin sticks and equal times. */
struct bout bout_play(unsigned seed, int seconds, bool rough);

/* A matcher with those controls, and P and K for any punch and any kick. */
struct vpad_commands *bout_matcher(void);
