/* A device's reports, and the state that they add up to. */
#pragma once

#include <stddef.h>

#include "hardware.h"

/* What a device reported between two SYN_REPORTs. */
struct packet {
	const struct input_event *events;
	size_t count;
	int64_t time;
	bool followed; /* more was read along with it */
};

enum {
	KEY_VALUE_REPEAT = 2,
};

struct input_state {
	uint64_t keys[KEY_CNT / 64];
	uint64_t known; /* a bit for each axis that has reported */
	int32_t axes[ABS_CNT];
};

static inline void input_state_apply(struct input_state *state,
				     const struct input_event *event)
{
	if (event->type == EV_KEY && event->value != KEY_VALUE_REPEAT &&
	    event->code < KEY_CNT) {
		set_bit(state->keys, event->code, event->value);
	} else if (event->type == EV_ABS && event->code < ABS_CNT) {
		state->axes[event->code] = event->value;
		state->known |= UINT64_C(1) << event->code;
	}
}

/* Whether a packet presses one of a joystick's own buttons. */
static inline bool packet_presses_button(const struct packet *packet,
					 const struct hardware *hardware)
{
	for (size_t i = 0; i < packet->count; i++) {
		const struct input_event *event = &packet->events[i];

		if (event->type == EV_KEY && event->value == 1 &&
		    !hardware_needs_claim(hardware, EV_KEY, event->code))
			return true;
	}
	return false;
}
