/* Decodes the motion of a turntable or knob into +1, -1 or rest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct spin {
	int direction;	  /* +1 while the value rises, -1, or 0 at rest */
	int64_t deadline; /* when to call spin_expire(), or NEVER */
	int64_t moved;	  /* the last report's travel, in the axis's units */

	/* The rest is private. */
	int32_t minimum, maximum;
	int32_t position;
	bool located;
	bool switched;	  /* held by a three-state axis */
	int64_t step;	  /* the smallest travel seen */
	int64_t travel;	  /* since it last rested or advanced */
	int64_t reported; /* when it last moved */
	int64_t advanced;
	int64_t pace;
	int last_direction;
};

/* Starts at rest with the position unknown. For relative motion, pass 0, 0. */
void spin_init(struct spin *spin, int32_t minimum, int32_t maximum);

/* A report of an absolute axis. Expire an overdue deadline first. */
void spin_position(struct spin *spin, int32_t value, int64_t now);

/* A report of a mouse axis, or of a wheel, where one notch is deliberate. */
void spin_motion(struct spin *spin, int32_t change, bool wheel, int64_t now);

/* The deadline has come with no report. */
void spin_expire(struct spin *spin);
