/*
 * Packets and time in, records of controls out. It does no I/O and reads no
 * clock.
 *
 *   packet -> feed (one per device) -> binding -> control -> mapper_output
 */
#pragma once

#include "config/gamepads.h"
#include "config/pad.h"
#include "packet.h"

struct mapper_output {
	/* A control has been given an index, or has changed its kind. */
	void (*declare)(void *data, int index, const char *name,
			enum vpad_kind kind);
	void (*record)(void *data, const struct record *record);
	/* How far a control's disc has ever turned. */
	void (*turned)(void *data, int index, double laps);
	void *data;
};

struct mapper *mapper_create(const struct mapper_output *output);
/* Destroy its feeds first. Accepts NULL. */
void mapper_destroy(struct mapper *mapper);

/* A name's index for the mapper's life, or -ENOSPC or -ENOMEM. */
int mapper_index(struct mapper *mapper, const char *name);

/* What a mapper is to do. */
struct plan {
	struct pad *pad;
	struct gamepad_database *database; /* may be NULL */
	uint16_t indices[MAX_PAD_CONTROLS];
};

/* Fills in the indices of the pad's controls. Returns 0 or an error above. */
int mapper_prepare(struct mapper *mapper, struct plan *plan);

/* A prepared plan's bindings on one device. NULL if memory ran out. */
struct feed *feed_create(struct mapper *mapper, const struct plan *plan,
			 const struct hardware *hardware, int device);
/* It must not be plugged in. Accepts NULL. */
void feed_destroy(struct feed *feed);

/*
 * Whether it binds any input that does, or any that does not, need the claim.
 */
bool feed_binds(const struct feed *feed, bool needing_claim);
bool feed_binds_input(const struct feed *feed, unsigned type, unsigned code);

/* Its wires in turn, from 0, and then NULL. */
const struct wire *feed_wire(const struct feed *feed, int index);

/*
 * The functions above may be slow, and may run while another thread feeds the
 * mapper. Those below are quick, and must not run at the same time.
 */

/* Inputs that need the claim are ignored unless `claimed`. */
void feed_packet(struct feed *feed, const struct packet *packet, bool claimed);

/*
 * When feed_expire() is next worth calling, or NEVER. Timers belong to a feed
 * so that one device's packets never time out another's that are still unread.
 */
int64_t feed_deadline(const struct feed *feed);
void feed_expire(struct feed *feed, int64_t now);

/*
 * Changes that are not the player's doing. They take effect together at
 * mapper_settle(): what ends is released as forced, and what begins is held
 * with no press.
 */
void mapper_adopt(struct mapper *mapper, const struct plan *plan, int64_t now);
/* Takes over from `old`, which may be NULL, and unplugs it. */
void feed_plug(struct feed *feed, struct feed *old,
	       const struct input_state *state, bool claimed);
void feed_unplug(struct feed *feed);
/* Lets go of all that needs the claim. */
void feed_unclaim(struct feed *feed);
void mapper_settle(struct mapper *mapper, int64_t now);
