#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/library/index.h"

static const struct database_format format = {
	"XDG_CACHE_HOME",
	".cache",
	"index.db",
	1,
	"CREATE TABLE IF NOT EXISTS charts (path TEXT PRIMARY KEY,"
	" size INTEGER, modified INTEGER, fault TEXT, hash TEXT, title TEXT,"
	" artist TEXT, genre TEXT, mode INTEGER, level INTEGER,"
	" difficulty INTEGER, notes INTEGER, long_notes INTEGER,"
	" seconds INTEGER, min_bpm REAL, max_bpm REAL) WITHOUT ROWID",
	true,
};

/* More than any screen shows of a header, which may be as long as its file. */
#define MAX_TEXT 1000

sqlite3 *index_open(struct problem *problem)
{
	return database_open(&format, problem);
}

static char *title_of(const char *path, const struct chart *chart)
{
	if (!*chart->title)
		return copy_text(basename(path));
	return format_text("%.*s%s%.*s", MAX_TEXT, chart->title,
			   *chart->subtitle ? " " : "", MAX_TEXT,
			   chart->subtitle);
}

struct chart_entry entry_from_song(const char *path, const struct song *song)
{
	const struct chart *chart = song->chart;
	struct chart_entry entry = {
		.path = copy_text(path),
		.fault = copy_text(""),
		.title = title_of(path, chart),
		.artist = format_text("%.*s", MAX_TEXT, chart->artist),
		.genre = format_text("%.*s", MAX_TEXT, chart->genre),
		.mode = chart->mode->id,
		.level = chart->level,
		.difficulty = chart->difficulty,
		.notes = chart->playable_count,
		.long_notes = chart->long_count,
		.seconds = (int)(chart->length / NS_PER_SECOND),
		.min_bpm = chart->min_bpm,
		.max_bpm = chart->max_bpm,
	};

	memcpy(entry.hash, song->hash, HASH_SIZE);
	return entry;
}

struct chart_entry entry_from_file(const char *path)
{
	struct problem problem;
	struct song song;

	if (!song_open(&song, path, (struct chart_request){ 0 }, &problem))
		return (struct chart_entry){ .path = copy_text(path),
					     .fault = copy_text(problem.text),
					     .title = copy_text(basename(path)),
					     .artist = copy_text(""),
					     .genre = copy_text("") };

	struct chart_entry entry = entry_from_song(path, &song);
	song_close(&song);
	return entry;
}

void entry_clear(struct chart_entry *entry)
{
	free(entry->path);
	free(entry->fault);
	free(entry->title);
	free(entry->artist);
	free(entry->genre);
	*entry = (struct chart_entry){ 0 };
}

void entries_free(struct chart_entry *entries, size_t count)
{
	for (size_t i = 0; i < count; i++)
		entry_clear(&entries[i]);
	free(entries);
}

static struct chart_entry read_entry(sqlite3_stmt *row)
{
	struct chart_entry entry = {
		.path = copy_text(database_text(row, 0)),
		.size = sqlite3_column_int64(row, 1),
		.modified = sqlite3_column_int64(row, 2),
		.fault = copy_text(database_text(row, 3)),
		.title = copy_text(database_text(row, 5)),
		.artist = copy_text(database_text(row, 6)),
		.genre = copy_text(database_text(row, 7)),
		.mode = database_index(row, 8, MODE_COUNT),
		.level = sqlite3_column_int(row, 9),
		.difficulty = database_index(row, 10, DIFFICULTY_COUNT),
		.notes = sqlite3_column_int(row, 11),
		.long_notes = sqlite3_column_int(row, 12),
		.seconds = sqlite3_column_int(row, 13),
		.min_bpm = sqlite3_column_double(row, 14),
		.max_bpm = sqlite3_column_double(row, 15),
	};

	snprintf(entry.hash, HASH_SIZE, "%s", database_text(row, 4));
	return entry;
}

struct chart_entry *index_load(sqlite3 *index, size_t *count)
{
	sqlite3_stmt *query =
		database_prepare(index, "SELECT * FROM charts ORDER BY path");
	struct chart_entry *entries = NULL;

	*count = 0;
	while (sqlite3_step(query) == SQLITE_ROW)
		APPEND(entries, *count, read_entry(query));
	sqlite3_finalize(query);
	return entries;
}

static void bind_entry(sqlite3_stmt *insert, const struct chart_entry *entry)
{
	const char *texts[] = { entry->fault, entry->hash, entry->title,
				entry->artist, entry->genre };
	const int numbers[] = { entry->mode,	   entry->level,
				entry->difficulty, entry->notes,
				entry->long_notes, entry->seconds };
	int column = 1;

	sqlite3_bind_text(insert, column++, entry->path, -1, SQLITE_STATIC);
	sqlite3_bind_int64(insert, column++, entry->size);
	sqlite3_bind_int64(insert, column++, entry->modified);
	for (size_t i = 0; i < ARRAY_LENGTH(texts); i++)
		sqlite3_bind_text(insert, column++, texts[i], -1,
				  SQLITE_STATIC);
	for (size_t i = 0; i < ARRAY_LENGTH(numbers); i++)
		sqlite3_bind_int(insert, column++, numbers[i]);
	sqlite3_bind_double(insert, column++, entry->min_bpm);
	sqlite3_bind_double(insert, column, entry->max_bpm);
}

void index_put(sqlite3 *index, const struct chart_entry *entries, size_t count)
{
	sqlite3_stmt *insert = database_prepare(
		index,
		"REPLACE INTO charts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");

	database_run(index, "BEGIN IMMEDIATE");
	for (size_t i = 0; i < count; i++) {
		bind_entry(insert, &entries[i]);
		sqlite3_step(insert);
		sqlite3_reset(insert);
	}
	sqlite3_finalize(insert);
	database_run(index, "COMMIT");
}
