/* A move as the search reads it. A plain move is a chain of one link. */
#pragma once

#include "history.h"

#define MAX_STEPS 48
#define MAX_CHORD 6

enum step_flag {
	STEP_OPTIONAL = 1 << 0,
	STEP_STRICT = 1 << 1, /* no other direction or press just before it */
	STEP_DASH = 1 << 2,   /* no other direction */
	STEP_FRESH = 1 << 3,  /* the stick comes from outside `directions` */
	STEP_SPANS = 1 << 4,  /* its window ends where it begins to be held */
	STEP_COMMA = 1 << 5,  /* written after a comma */
	STEP_EXACT = 1 << 6,  /* written with "!": nothing is widened */
	STEP_MASHED = 1 << 7, /* a repeat made by "*" */
};

/* The conditions that one input must meet. Those left at 0 always hold. */
struct step {
	uint16_t kinds;
	uint16_t directions;
	uint16_t seconds; /* the directions of the second stick */
	uint8_t flags;
	uint8_t axes;	  /* a bit for each that must be charged */
	uint32_t buttons; /* any of these */
	uint32_t holding; /* while any of these is down */
	uint32_t charge_us, hold_us;
	uint8_t notches; /* to be turned through */
	uint8_t member_count;
	uint8_t repeats;
	uint16_t offset, length; /* in the notation */
	int64_t window_ns;	 /* since the previous step */
	int64_t spread_ns;	 /* of a chord's presses, or of a turn */
	uint32_t members[MAX_CHORD];
};

struct link {
	struct step *steps;
	int step_count;
	int length; /* how much input it takes; see vpad-commands(7) */
	int64_t total_ns, early_ns, buffer_ns;
	bool kara;
	uint32_t kinds, buttons; /* of the inputs that a match uses up */

	int move, place; /* its chain, and where it stands in that */
	bool last;
	int priority;
	int breadth; /* how many directions and buttons it accepts */
	/* Hashes of the chain up to here, and before here or 0. */
	uint64_t chain, follows;
};

static inline const struct step *last_step(const struct link *link)
{
	return &link->steps[link->step_count - 1];
}

/* Whether each member of a chord can have one of these buttons to itself. */
bool chord_is_met(const struct step *chord, uint32_t buttons);
