/* A chart arranged for one play, with its strokes if they are known already. */
#pragma once

#include "beat/library/store.h"

enum performer {
	PERFORMER_PLAYER,
	PERFORMER_AUTOPLAY,
	PERFORMER_REPLAY,
};

struct booking {
	const char *path;
	enum performer performer;
	int64_t play; /* to replay; 0 for the best */
};

struct performance {
	enum performer performer;
	struct song song;
	struct replay replay;
};

/*
 * Follows the store's settings and draws afresh, unless it is a replay.
 * Autoplay with no store has the default settings, and draws 1.
 */
bool performance_open(struct performance *performance,
		      const struct booking *booking, struct store *store,
		      struct problem *problem);
void performance_close(struct performance *performance);
