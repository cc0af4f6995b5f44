/* Works out which inputs of one device feed which controls of a pad. */
#pragma once

#include "config/gamepads.h"
#include "config/pad.h"
#include "hardware.h"

struct wire {
	int setting; /* among the pad's */
	uint16_t type, code;
	uint16_t control; /* among the pad's */
	uint8_t suffix;
	int8_t keep; /* +1 or -1: only that side of rest counts; 0: both */
	int8_t sign;
	bool needs_claim;
	bool exact; /* down only while the axis is at rest_low */
	/* An absolute axis is at rest from rest_low to rest_high. */
	int32_t minimum, rest_low, rest_high, maximum;
};

/*
 * Returns how many wires there are, or -ENOMEM. They are ordered by type and
 * code, with no two alike, and the caller frees them.
 */
int wiring_build(const struct pad *pad, const struct gamepad_database *database,
		 const struct hardware *hardware, struct wire **wires);
