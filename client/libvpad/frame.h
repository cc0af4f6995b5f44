/* Reads the ring into one frame's events and the state of each control. */
#pragma once

#include "protocol.h"

struct control_state {
	int direction; /* of a stick, or 0 until it moves */
	bool pressed;  /* and not merely found down */
	bool touched;
	enum vpad_kind kind;
	int presses, releases; /* in this frame */
	uint32_t total_presses;
	uint64_t version; /* records before this position are known */
	struct vpad_position now, previous;
	double laps, turned;
	struct control_state *next_touched;
	char *name;
};

struct frame {
	uint64_t tail;
	uint32_t turns;
	int event_count;
	int control_count;
	bool claimed;
	int64_t latest;
	struct vpad_event *events;
	struct control_state *controls;
	struct control_state *touched; /* those that this frame changed */
	char *names; /* of the devices in this frame's events */
	size_t names_used;
};

bool frame_init(struct frame *frame);
void frame_finish(struct frame *frame);

/* Starts on a new segment. */
void frame_attach(struct frame *frame, const struct segment *segment);
void frame_learn_controls(struct frame *frame, const struct segment *segment);

/* Forgets the last frame's events and counts. */
void frame_begin(struct frame *frame);

/* Takes in all that is published. */
void frame_read(struct frame *frame, const struct segment *segment);

/* Adds an event of the whole pad. */
void frame_announce(struct frame *frame, enum vpad_event_type type,
		    int64_t time);

/* The daemon has gone: forces all to rest, and ends the claim. */
void frame_release_all(struct frame *frame, int64_t time);
