/* Finds a gamepad's parts, by the database or else the kernel's layout. */
#pragma once

#include "config/gamepads.h"
#include "hardware.h"

/* Where a part, or one half of a stick's axis, reports. */
struct layout_input {
	uint16_t type; /* EV_KEY or EV_ABS; 0 for none */
	uint16_t code;
	/* +1 or -1: only that half of the axis, from its centre outwards. */
	int half;
	/* With the whole axis: the part rises as the axis falls. */
	bool inverted;
	/* +1 or -1: feeds only that half of a stick's axis, as in "+leftx". */
	int part_half;
};

struct layout {
	struct layout_input parts[PART_COUNT][2];
};

/* The database may be NULL. */
void layout_build(struct layout *layout,
		  const struct gamepad_database *database,
		  const struct hardware *hardware);
