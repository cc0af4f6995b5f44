/* Draws a pad's controls as they are now. */
#pragma once

#include "vpad.h"

/* Lays things out from left to right, then on the next rows. */
struct flow {
	int y, x, height; /* of the row in hand */
	int bottom;	  /* the first row that must stay clear */
	int hidden;	  /* how many found no room */
};

void flow_button(struct flow *flow, const char *name, bool lit);

/* `level` runs from -1 to 1. */
void flow_bar(struct flow *flow, const char *name, double level,
	      const char *value);

/* Says how many were hidden, and returns the row after all. */
int flow_finish(struct flow *flow);

struct panel {
	struct light *lights; /* one for each control; to be freed */
	int count;
};

/* Call it after each vpad_update(). */
void panel_update(struct panel *panel, const struct vpad *pad);

/* Returns the row after it. */
int panel_draw(const struct panel *panel, const struct vpad *pad, int top,
	       int bottom);
