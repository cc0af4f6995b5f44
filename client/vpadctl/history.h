/* The latest events in words, each with the input that caused it. */
#pragma once

#include "names.h"

enum {
	HISTORY_SIZE = 128,
};

struct history_line {
	int64_t time_ns;
	int topic; /* a line of motion gives way to the next on the same topic
		    */
	bool unbound;
	char what[128], source[SOURCE_SIZE], device[256];
};

struct history {
	struct history_line lines[HISTORY_SIZE];
	unsigned count; /* ever */
	int64_t start_ns;
};

/* `device` is the event's, or NULL. */
void history_add(struct history *history, const struct vpad *pad,
		 const struct vpad_event *event,
		 const struct vpad_device *device);

/* The newest comes first. */
void history_draw(const struct history *history, int top, int bottom);
