/* All that decides the result of playing a chart. */
#pragma once

#include "beat/judge/rules.h"

/* A press or release, in the song's time. */
struct stroke {
	int64_t time;
	uint8_t lane;
	bool down;
};

enum arrangement {
	ARRANGEMENT_NORMAL,
	ARRANGEMENT_MIRROR,
	ARRANGEMENT_RANDOM,
	ARRANGEMENT_COUNT,
};

extern const char *const arrangement_names[ARRANGEMENT_COUNT];

struct replay {
	enum gauge_kind gauge;
	enum arrangement arrangement;
	uint8_t lanes[MAX_LANES]; /* where each lane of the chart went */
	bool auto_scratch;
	bool auto_hold; /* long notes hold themselves: input has no releases */
	struct draws draws;

	struct stroke *strokes; /* by time */
	size_t stroke_count;
	int64_t given_up; /* when the player left the song, or NEVER */
};

/* Sets `lanes` from `arrangement`. Turntables and sides stay in place. */
void replay_choose_lanes(struct replay *replay, const struct mode *mode,
			 unsigned short random[3]);

/* Moves the notes of a freshly parsed chart to those lanes. */
void replay_arrange(const struct replay *replay, struct chart *chart);

/* Fills in the strokes of a perfect play of an arranged chart. */
void replay_autoplay(struct replay *replay, const struct chart *chart);

/* Whether the game plays this lane for the player. */
bool replay_plays_lane(const struct replay *replay, const struct mode *mode,
		       int lane);

bool replay_is_assisted(const struct replay *replay);
void replay_clear(struct replay *replay);
