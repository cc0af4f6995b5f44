/* Each screen runs until the player leaves it. */
#pragma once

#include "beat/audio/output.h"
#include "beat/input/commands.h"
#include "beat/library/library.h"
#include "beat/library/performance.h"
#include "beat/screens/draw.h"

struct game {
	struct store store;
	struct input input;
	struct library library;
	const char *device;    /* ALSA's */
	struct problem notice; /* for the next menu to show */
};

void title_screen(struct game *game);
void select_screen(struct game *game);
void assign_screen(struct game *game);
void calibrate_screen(struct game *game);

/* What the options screen may be asked to do with the chosen chart. */
enum errand {
	ERRAND_SEARCH,
	ERRAND_AUTOPLAY,
	ERRAND_REPLAY,
	ERRAND_NONE,
};

enum errand options_screen(struct game *game, bool offer_errands);

/* False if the player backed out. Either sentence may be empty. */
bool loading_screen(struct game *game, const struct chart_entry *entry,
		    struct bank *bank, const char *warning,
		    const char *silence);

/* A chart being played, as the play and result screens see it. */
struct play {
	struct game *game;
	struct performance performance;
	struct chart_entry entry;
	struct record record; /* as it was before */
	struct judge judge;
	struct output *output;
	struct mixer *mixer;
};

/* Starts the output and runs the song. False if it did not reach its end. */
bool play_screen(struct play *play);

/* True to play again. */
bool result_screen(const struct play *play);

/*
 * Loads, plays, saves and shows the result, as often as the player likes. Sets
 * `score` to the last result, if there was one. False, with the game's notice
 * set, if it could not start.
 */
bool perform(struct game *game, const struct booking *booking,
	     struct score *score);

static inline double game_gain(const struct game *game)
{
	return game->store.settings[SETTING_VOLUME] / 100.0;
}

static inline int64_t game_frame_time(const struct game *game)
{
	return NS_PER_SECOND / game->store.settings[SETTING_FPS];
}

/* An offset setting, in nanoseconds. */
static inline int64_t game_offset(const struct game *game, enum setting_id id)
{
	return game->store.settings[id] * NS_PER_MS;
}

static inline struct output *game_open_output(const struct game *game,
					      struct problem *silence)
{
	return output_open(game->device, game->store.settings[SETTING_BUFFER],
			   silence);
}
