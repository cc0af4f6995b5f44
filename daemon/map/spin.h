/* Decodes the motion of a turntable or knob into +1, -1 or rest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum spin_mode {
	SPIN_UNKNOWN, /* it has not reported */
	SPIN_DISC,
	SPIN_SWITCH, /* held at an end by a three-state axis */
};

/* Learns how much travel is one tick. */
struct spin_gauge {
	int64_t ceiling; /* a tick on a disc that turns once per lap */
	int64_t step;	 /* the smallest report, or 0 */
	int64_t speed;	 /* the most travel in 1.5 ms, or 0 */
	int run;	 /* reports in a row one way, with that way's sign */
	int64_t run_time;
};

struct spin_travel {
	int64_t distance; /* with its way's sign */
	int64_t stride;	  /* the largest report within it */
};

enum spin_pattern {
	SPIN_ALONE,
	SPIN_REVERSED, /* it turned the stroke before it straight round */
	SPIN_REPEATED, /* it soon followed one the same way */
};

/* The latest stroke, remembered after its release until all is still. */
struct spin_stroke {
	int way; /* +1, -1, or 0 for none */
	enum spin_pattern pattern;
	int ticks; /* how many it took to start it */
	struct spin_travel travel;
	int64_t began, advanced;
	/* Times per tick. */
	int64_t pace, quickest, latest;
};

struct spin {
	int direction;	  /* +1 while the value rises, -1, or 0 at rest */
	int64_t deadline; /* when to call spin_expire(), or NEVER */
	int64_t moved;	  /* the last report's travel, in the axis's units */

	/* The rest is private. */
	int32_t minimum, maximum, position;
	enum spin_mode mode;
	struct spin_gauge gauge;
	struct spin_stroke stroke;
	int64_t reported; /* when it last moved at all */
	/* From where the stroke got to, or the disc came to rest. */
	struct spin_travel travel;
	int rebound;  /* ticks that proved too few to reverse a run */
	bool flicker; /* one tick proved too few for another push */
};

/* Starts at rest with the position unknown. For relative motion, pass 0, 0. */
void spin_init(struct spin *spin, int32_t minimum, int32_t maximum);

/* A report of an absolute axis. Expire an overdue deadline first. */
void spin_position(struct spin *spin, int32_t value, int64_t now);

/* A report of a mouse axis, or of a wheel, where one notch is deliberate. */
void spin_motion(struct spin *spin, int32_t change, bool wheel, int64_t now);

/* The deadline has come with no report. */
void spin_expire(struct spin *spin);
