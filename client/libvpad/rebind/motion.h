/* Tells what an absolute axis is by how it moves. It reads no clock. */
#pragma once

#include "vpad.h"

struct motion {
	int64_t minimum, maximum;
	int64_t home, value;
	bool reported; /* or `home` may be the 0 that a driver starts with */
	bool centred;  /* a signed X or Y, which never rests at an end */
	bool doubtful; /* the first report was a jump, which may be no motion */
	bool spent;    /* it is part of a gesture that has been taken */
	bool turns;    /* it is known to be a disc */

	/* Since it left home. */
	int64_t peak;	 /* the furthest from home, signed */
	int64_t travel;	 /* in steps, which may cross the wrap */
	int steps, run;	 /* all of those, and the latest that went one way */
	int heading;	 /* of that run */
	int run_at_wrap; /* how long the run was on wrapping, or 0 */
	bool gradual;	 /* it has been elsewhere than an end or the centre */

	int64_t changed_at;
	int64_t anchor, still_since; /* these overlook a tremble */
};

void motion_init(struct motion *motion, const struct vpad_input *axis);
void motion_report(struct motion *motion, int32_t reported, int64_t now);

/* Lets time pass. Call it before each report and each verdict. */
void motion_age(struct motion *motion, int64_t now);

/* How far it has gone, as a part of the way that it could go. */
double motion_extent(const struct motion *motion);

/* Whether it is away from home, or was a moment ago. */
bool motion_active(const struct motion *motion);

/* Whether it seems to be a trigger on its way in. */
bool motion_pulling(const struct motion *motion);

/* Fills in the kind, direction and `wraps`; false while it is too early. */
bool motion_verdict(const struct motion *motion, int64_t now,
		    struct vpad_gesture *gesture);
