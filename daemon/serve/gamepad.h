/* A pad as a uinput gamepad, for games that know nothing of vpad. */
#pragma once

#include "map/mapper.h"

struct gamepad;

/* udev gives a virtual device to this seat, whoever asked for it. */
#define GAMEPAD_SEAT "seat0"

/*
 * These two are slow, so call them without the lock. A pad with no controls
 * gets no gamepad, but learns whether it could. Returns 0, or a negative errno
 * after reporting.
 */
int gamepad_create(const struct plan *plan, const char *pad_name,
		   struct report *report, struct gamepad **gamepad);
/* Accepts NULL. */
void gamepad_destroy(struct gamepad *gamepad);

/* Whether the kernel calls it this: "input12". */
bool gamepad_is_called(const struct gamepad *gamepad, const char *sysname);

/* Hold the lock for the rest. Records take effect at the flush. */
void gamepad_record(struct gamepad *gamepad, const struct record *record);
void gamepad_flush(struct gamepad *gamepad);

/* A muted gamepad is at rest, and ignores records. */
void gamepad_mute(struct gamepad *gamepad, bool muted, int64_t now);
