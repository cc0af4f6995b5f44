/* What is known of each chart file, so that the list needs no parsing. */
#pragma once

#include "beat/library/database.h"
#include "beat/library/song.h"

struct chart_entry {
	char *path;
	int64_t size, modified;
	char *fault; /* why it cannot be played, or "" */

	char hash[HASH_SIZE];
	char *title; /* with the subtitle; the file's name if there is none */
	char *artist, *genre;
	enum mode_id mode;
	int level, difficulty, notes, long_notes, seconds;
	double min_bpm, max_bpm;
};

sqlite3 *index_open(struct problem *problem);

/* Reads the chart, drawing 1 for each #RANDOM. A failure is in `fault`. */
struct chart_entry entry_from_file(const char *path);
struct chart_entry entry_from_song(const char *path, const struct song *song);
void entry_clear(struct chart_entry *entry);

/* By path. */
struct chart_entry *index_load(sqlite3 *index, size_t *count);
void entries_free(struct chart_entry *entries, size_t count);

/* Adds or replaces them, in one transaction. */
void index_put(sqlite3 *index, const struct chart_entry *entries, size_t count);
