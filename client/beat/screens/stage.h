/* How the play screen looks: the lanes, the gauge and the figures. */
#pragma once

#include "beat/screens/field.h"
#include "beat/screens/screens.h"

/* The slow parts are drawn again only when one of these changes. */
struct stage_figures {
	int second, segment;
	int judgements, gauge;
	int green, cover;
	bool audible, assisted, refused, connected;
};

/* Start zeroed. */
struct stage {
	bool placed; /* clear it after a resize */
	struct field field;
	struct box panel, gauge;
	struct field_view view;
	struct stage_figures figures;
};

/* Draws to ncurses; the caller refreshes. `time` is the judge's. */
void stage_draw(struct stage *stage, const struct play *play, int64_t time);
void stage_free(struct stage *stage);
