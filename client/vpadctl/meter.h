/* Measures one device from its raw events. It reads no clock. */
#pragma once

#include "vpad.h"

enum {
	METER_INTERVALS = 256,
	/* Not evdev's own names, which clash with those of curses. */
	METER_KEYS = 0x300,
	METER_AXES = 0x40,
};

struct meter {
	int64_t intervals[METER_INTERVALS];
	unsigned interval_count; /* ever */
	int64_t last_packet;

	bool down[METER_KEYS];
	int64_t released[METER_KEYS];
	int32_t axes[METER_AXES];
	int held, most_held;
	int chatter;
	unsigned chatter_code; /* of the key that last did it */
};

/* Takes a RAW event. */
void meter_feed(struct meter *meter, const struct vpad_event *event);

/* After this, releases may never be heard of. */
void meter_let_go(struct meter *meter);

/* False until enough reports have come close together. */
bool meter_rate(const struct meter *meter, double *period_ns,
		double *jitter_ns);
