/* Turns timed objects into the chart's notes and background sounds. */
#pragma once

#include "beat/chart/source.h"

#define PLAIN_CHANNEL_LIMIT 0x30

struct lane_pairing {
	struct note *last; /* the latest plain note, which #LNOBJ would end */
	struct note *open; /* a long note that awaits its end */
	int slots;	   /* of #LNTYPE 2 that cover this moment */
};

struct note_builder {
	struct source *source;
	int lane_of[PLAIN_CHANNEL_LIMIT]; /* -1 if the mode has none */
	struct lane_pairing lanes[MAX_LANES];
};

/* Also decides the chart's mode. */
void notes_begin(struct note_builder *builder, struct source *source, bool pms);
void notes_add(struct note_builder *builder, uint64_t object, int64_t time,
	       double position);
void notes_finish(struct note_builder *builder);
