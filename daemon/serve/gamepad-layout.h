/* Which buttons and axes of a uinput gamepad each control of a pad works. */
#pragma once

#include <linux/input.h>

#include "map/mapper.h"

enum {
	AXIS_RANGE = 32767,
	/* Every gamepad has the codes up to these, so SDL numbers all alike. */
	LAST_FIXED_BUTTON = BTN_TRIGGER_HAPPY5,
	LAST_FIXED_AXIS = ABS_RZ,
};

struct gamepad_code {
	uint16_t type, code; /* EV_SYN for none */
	int16_t scale;	     /* its value when the control is at 1 */
};

struct gamepad_control {
	enum vpad_kind kind;
	/* A stick's x and y; a scratch's cw and ccw; else just one. */
	struct gamepad_code codes[2];
};

/*
 * Fills in the zeroed array, by index. Only a joystick's codes are ever given.
 * Returns NULL, or the name of the first control that found none free.
 */
const char *gamepad_layout(const struct plan *plan,
			   struct gamepad_control controls[MAX_CONTROLS]);
