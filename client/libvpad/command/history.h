/* What the player did lately, in the terms that moves are written in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "direction.h"

#define HISTORY_LENGTH 256
#define MAX_BUTTONS 32
#define BUTTON(index) (UINT32_C(1) << (index))
/* Times are kept within this of zero, so that sums of a few cannot overflow. */
#define TIME_LIMIT (INT64_C(1) << 61)

enum input_kind {
	INPUT_PRESS,
	INPUT_RELEASE,
	INPUT_HELD,    /* a button has been down as long as some move asks */
	INPUT_CHARGED, /* the same of a direction */
	INPUT_ENTER,
	INPUT_LEAVE,
	INPUT_FLICK,
	INPUT_TWIN, /* either stick changed direction */
	INPUT_KINDS,
};

#define KIND(kind) (1U << (kind))
#define BUTTON_KINDS                                                           \
	(KIND(INPUT_PRESS) | KIND(INPUT_RELEASE) | KIND(INPUT_HELD))

/* These structs have no padding, so that equal states are equal bytes. */
struct input {
	int64_t time_ns;  /* never before that of the previous input */
	uint64_t chain;	  /* whose next link it may be, or 0 */
	uint32_t late_ns; /* how far that is past the event's own stamp */
	uint32_t charge_us[AXIS_COUNT];
	uint32_t hold_us; /* of this button */
	uint32_t held;	  /* all buttons */
	int16_t x, y;
	uint8_t kind;
	uint8_t button;
	uint8_t direction, was_direction; /* 6 is forward; for TWIN, right */
	uint8_t second, was_second;
	bool left;
	uint8_t spent; /* the length of the longest move that used it */
};

struct history {
	struct input inputs[HISTORY_LENGTH];
	uint64_t count; /* of all inputs so far */
	uint64_t cut;	/* no move reaches back past this one */
	int64_t now_ns;

	int64_t pressed_ns[MAX_BUTTONS];
	uint32_t late_ns[MAX_BUTTONS];
	uint32_t held;
	uint32_t changing; /* buttons with an edge in the unfinished packet */

	int64_t charging_ns[AXIS_COUNT]; /* since when each has leant its way */
	int64_t turned_ns;		 /* the last change of side */
	int64_t carried_ns;		 /* charging_ns[AXIS_X] before that */
	int64_t off_centre_ns;
	uint32_t wanted; /* the kinds that some move uses */
	int16_t x, y;
	int16_t carried_lean;
	uint8_t direction, second;
	uint8_t twin_direction, twin_second; /* as last logged */
	bool left;
	bool centred;
};

static inline const struct input *history_at(const struct history *history,
					     uint64_t index)
{
	return &history->inputs[index % HISTORY_LENGTH];
}

static inline uint64_t history_oldest(const struct history *history)
{
	return history->count - history->cut > HISTORY_LENGTH
		       ? history->count - HISTORY_LENGTH
		       : history->cut;
}

/* The present direction, with 6 as forward. */
static inline int history_direction(const struct history *history)
{
	return direction_mirrored(history->direction, history->left);
}

void history_init(struct history *history);

/* Follows the stick's analog position. Returns whether this is a flick. */
bool history_track(struct history *history, int64_t time_ns, float x, float y);

/* These happen at now_ns; `stamp_ns` is the event's own time. */
struct input *history_log(struct history *history, enum input_kind kind,
			  int64_t stamp_ns);
void history_point(struct history *history, int direction, int64_t stamp_ns);
void history_face(struct history *history, bool left);
void history_log_buttons(struct history *history, enum input_kind kind,
			 uint32_t buttons);

/*
 * Edges wait for the end of their packet, so that they follow its directions
 * whichever came first.
 */
void history_edge(struct history *history, int button, bool press,
		  int64_t stamp_ns);
void history_end_packet(struct history *history);

/* Puts all that was logged, and all charge, out of reach. */
void history_cut(struct history *history);

/* The same, and what was held counts as let go until it reports again. */
void history_forget(struct history *history);
