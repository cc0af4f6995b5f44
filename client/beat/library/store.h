/* What the player would hate to lose: plays, replays, settings and folders. */
#pragma once

#include "beat/judge/judge.h"
#include "beat/library/database.h"
#include "beat/library/settings.h"
#include "beat/library/song.h"

struct store {
	sqlite3 *database;
	struct problem problem; /* set if nothing will be kept */
	int settings[SETTING_COUNT];
	int saved_settings[SETTING_COUNT];
};

struct stored_play {
	int64_t id;
	int64_t date; /* in seconds since 1970 */
	struct score score;
};

/* The best of a chart's plays; each figure may come from another. */
struct record {
	char hash[HASH_SIZE];
	int plays;
	enum lamp lamp;
	int ex_score, notes;
	bool assisted; /* so was the EX score, as all plays were */
	int64_t play;  /* that gave it */
	int max_combo;
	int min_misses; /* -1 until a play has reached the end */
};

void store_open(struct store *store);
void store_close(struct store *store);

/* Writes only those that changed, so as not to undo another game's. */
bool store_save_settings(struct store *store, struct problem *problem);

bool store_save_play(struct store *store, const char *hash,
		     const struct score *score, const struct replay *replay,
		     struct problem *problem);

/* Fails if that chart has no such play. */
bool store_load_replay(struct store *store, const char *hash, int64_t play,
		       struct replay *replay, struct problem *problem);

/* Oldest first. Free the array afterwards. */
struct stored_play *store_plays(struct store *store, const char *hash,
				size_t *count);

/* With no plays if there are none. */
struct record store_record(struct store *store, const char *hash);

/* Of every chart that has been played, by hash. Free the array afterwards. */
struct record *store_records(struct store *store, size_t *count);

/* Paths are absolute. Removing fails if the folder is not listed. */
bool store_add_folder(struct store *store, const char *path);
bool store_remove_folder(struct store *store, const char *path);

/* The game's own songs folder, then those added, then NULL. */
char **store_folders(struct store *store);
void folders_free(char **folders);
