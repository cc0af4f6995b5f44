/* One input of one device as it feeds one control. */
#pragma once

#include "packet.h"
#include "spin.h"
#include "wiring.h"

/* All that changes, so that a reload can carry it over in one piece. */
struct binding_state {
	bool raw;  /* before debounce */
	bool down; /* after */
	int64_t changed;
	int64_t quiet_until;
	int64_t deadline;
	double level; /* of an analog source */
	double speed; /* of a mouse, as a level with no limit */
	struct spin spin;
};

struct binding {
	struct wire wire;
	struct cause cause;
	struct control *control;
	struct binding *next_analog; /* of the same control */
	struct binding_state state;
};

void binding_init(struct binding *binding);

void binding_report(struct binding *binding, int32_t value, int64_t now);

/* Runs at state.deadline. */
void binding_expire(struct binding *binding);

/*
 * Joins its control in the state of `old` if there is one, else the device's.
 */
void binding_plug(struct binding *binding, const struct binding *old,
		  const struct input_state *state);

/* Goes to rest at once. */
void binding_rest(struct binding *binding);
void binding_unplug(struct binding *binding);
