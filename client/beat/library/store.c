#include "config.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "beat/library/store.h"

/*
 * Blobs are little-endian. A draw has 32 bits. A stroke has 64: its time in
 * nanoseconds times 32, plus twice its lane, plus 1 for a press.
 */
static const struct database_format format = {
	"XDG_DATA_HOME",
	".local/share",
	"scores.db",
	1,
	"CREATE TABLE IF NOT EXISTS plays (id INTEGER PRIMARY KEY,"
	" hash TEXT NOT NULL, date INTEGER, notes INTEGER, pgreat INTEGER,"
	" great INTEGER, good INTEGER, bad INTEGER, poor INTEGER,"
	" empty_poor INTEGER, max_combo INTEGER, fast INTEGER, slow INTEGER,"
	" gauge REAL, lamp INTEGER, assisted INTEGER);"
	"CREATE INDEX IF NOT EXISTS plays_by_hash ON plays (hash);"
	"CREATE TABLE IF NOT EXISTS replays ("
	" play INTEGER PRIMARY KEY REFERENCES plays, gauge INTEGER,"
	" arrangement INTEGER, auto_scratch INTEGER, auto_hold INTEGER,"
	" given_up INTEGER, lanes BLOB, draws BLOB, strokes BLOB);"
	"CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);"
	"CREATE TABLE IF NOT EXISTS folders (path TEXT PRIMARY KEY)",
	false,
};

#define STROKE_TIME_FACTOR (2 * MAX_LANES)
#define SCORE_COLUMNS                                                          \
	"notes, pgreat, great, good, bad, poor, empty_poor, max_combo, fast, " \
	"slow, gauge, lamp, assisted"
#define SELECT_PLAYS "SELECT hash, id, date, " SCORE_COLUMNS " FROM plays "

static void load_settings(struct store *store)
{
	sqlite3_stmt *query = database_prepare(
		store->database, "SELECT name || '=' || value FROM settings");
	struct problem ignored;
	enum setting_id id;
	int value;

	for (id = 0; id < SETTING_COUNT; id++)
		store->settings[id] = settings[id].initial;
	while (sqlite3_step(query) == SQLITE_ROW)
		if (setting_parse(database_text(query, 0), &id, &value,
				  &ignored))
			store->settings[id] = value;
	sqlite3_finalize(query);
	memcpy(store->saved_settings, store->settings, sizeof(store->settings));
}

void store_open(struct store *store)
{
	*store = (struct store){ 0 };
	store->database = database_open(&format, &store->problem);
	load_settings(store);
}

void store_close(struct store *store)
{
	sqlite3_close(store->database);
	store->database = NULL;
}

static bool not_saved(struct store *store, struct problem *problem)
{
	return fail(problem, "Not saved: %s",
		    *store->problem.text ? store->problem.text
					 : sqlite3_errmsg(store->database));
}

bool store_save_settings(struct store *store, struct problem *problem)
{
	for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
		char text[SETTING_TEXT_SIZE];

		if (store->settings[id] == store->saved_settings[id])
			continue;

		sqlite3_stmt *insert = database_query(
			store->database, "REPLACE INTO settings VALUES (?, ?)",
			settings[id].name);
		sqlite3_bind_text(insert, 2,
				  setting_text(id, store->settings[id], text),
				  -1, SQLITE_STATIC);
		if (!database_finish(insert) || *store->problem.text)
			return not_saved(store, problem);
		store->saved_settings[id] = store->settings[id];
	}
	return true;
}

static bool insert_score(struct store *store, const char *hash,
			 const struct score *score)
{
	sqlite3_stmt *insert = database_query(
		store->database,
		"INSERT INTO plays (hash, date, " SCORE_COLUMNS ") VALUES "
		"(?, strftime('%s'), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		hash);
	int column = 2;

	sqlite3_bind_int(insert, column++, score->notes);
	for (enum grade grade = 0; grade < GRADE_COUNT; grade++)
		sqlite3_bind_int(insert, column++, score->counts[grade]);
	sqlite3_bind_int(insert, column++, score->max_combo);
	sqlite3_bind_int(insert, column++, score->fast);
	sqlite3_bind_int(insert, column++, score->slow);
	sqlite3_bind_double(insert, column++, score->gauge);
	sqlite3_bind_int(insert, column++, score->lamp);
	sqlite3_bind_int(insert, column, score->assisted);
	return database_finish(insert);
}

static struct stored_play read_play(sqlite3_stmt *row)
{
	struct stored_play play = { .id = sqlite3_column_int64(row, 1),
				    .date = sqlite3_column_int64(row, 2) };
	struct score *score = &play.score;
	int column = 3;

	score->notes = sqlite3_column_int(row, column++);
	for (enum grade grade = 0; grade < GRADE_COUNT; grade++)
		score->counts[grade] = sqlite3_column_int(row, column++);
	score->max_combo = sqlite3_column_int(row, column++);
	score->fast = sqlite3_column_int(row, column++);
	score->slow = sqlite3_column_int(row, column++);
	score->gauge = sqlite3_column_double(row, column++);
	score->lamp = database_index(row, column++, LAMP_COUNT);
	score->assisted = sqlite3_column_int(row, column);
	return play;
}

static bool insert_replay(struct store *store, const struct replay *replay)
{
	sqlite3_stmt *insert = database_prepare(
		store->database,
		"INSERT INTO replays VALUES (last_insert_rowid(), ?, ?, ?, ?, ?, ?, ?, ?)");
	uint32_t *draws = allocate(replay->draws.count, sizeof(*draws));
	uint64_t *strokes = allocate(replay->stroke_count, sizeof(*strokes));

	for (size_t i = 0; i < replay->draws.count; i++)
		draws[i] = htole32(replay->draws.values[i]);
	for (size_t i = 0; i < replay->stroke_count; i++) {
		const struct stroke *stroke = &replay->strokes[i];

		strokes[i] = htole64(stroke->time * STROKE_TIME_FACTOR +
				     2 * stroke->lane + stroke->down);
	}
	sqlite3_bind_int(insert, 1, replay->gauge);
	sqlite3_bind_int(insert, 2, replay->arrangement);
	sqlite3_bind_int(insert, 3, replay->auto_scratch);
	sqlite3_bind_int(insert, 4, replay->auto_hold);
	sqlite3_bind_int64(insert, 5, replay->given_up);
	sqlite3_bind_blob(insert, 6, replay->lanes, MAX_LANES, SQLITE_STATIC);
	sqlite3_bind_blob64(insert, 7, draws,
			    replay->draws.count * sizeof(*draws), free);
	sqlite3_bind_blob64(insert, 8, strokes,
			    replay->stroke_count * sizeof(*strokes), free);
	return database_finish(insert);
}

bool store_save_play(struct store *store, const char *hash,
		     const struct score *score, const struct replay *replay,
		     struct problem *problem)
{
	if (database_run(store->database, "BEGIN IMMEDIATE") &&
	    insert_score(store, hash, score) && insert_replay(store, replay) &&
	    database_run(store->database, "COMMIT") && !*store->problem.text)
		return true;
	not_saved(store, problem);
	database_run(store->database, "ROLLBACK");
	return false;
}

/* Copies element `index` of a blob, or returns false past its end. */
static bool read_element(sqlite3_stmt *row, int column, size_t index,
			 void *element, size_t size)
{
	const char *blob = sqlite3_column_blob(row, column);

	if ((index + 1) * size > (size_t)sqlite3_column_bytes(row, column))
		return false;
	memcpy(element, blob + index * size, size);
	return true;
}

static void read_replay(sqlite3_stmt *row, struct replay *replay)
{
	uint32_t draw;
	uint64_t word;

	replay->gauge = database_index(row, 1, GAUGE_COUNT);
	replay->arrangement = database_index(row, 2, ARRANGEMENT_COUNT);
	replay->auto_scratch = sqlite3_column_int(row, 3);
	replay->auto_hold = sqlite3_column_int(row, 4);
	replay->given_up = sqlite3_column_int64(row, 5);
	read_element(row, 6, 0, replay->lanes, MAX_LANES);
	while (read_element(row, 7, replay->draws.count, &draw, sizeof(draw)))
		APPEND(replay->draws.values, replay->draws.count,
		       le32toh(draw));
	while (read_element(row, 8, replay->stroke_count, &word,
			    sizeof(word))) {
		uint64_t low = le64toh(word) % STROKE_TIME_FACTOR;
		int64_t time =
			(int64_t)(le64toh(word) - low) / STROKE_TIME_FACTOR;

		APPEND(replay->strokes, replay->stroke_count,
		       (struct stroke){ time, low / 2, low % 2 });
	}
}

bool store_load_replay(struct store *store, const char *hash, int64_t play,
		       struct replay *replay, struct problem *problem)
{
	sqlite3_stmt *query = database_query(
		store->database,
		"SELECT replays.* FROM replays JOIN plays ON play = id"
		" WHERE hash = ? AND id = ?",
		hash);

	*replay = (struct replay){ 0 };
	sqlite3_bind_int64(query, 2, play);

	bool found = sqlite3_step(query) == SQLITE_ROW;
	if (found)
		read_replay(query, replay);
	sqlite3_finalize(query);
	return found || fail(problem, "the chart has no such replay");
}

struct stored_play *store_plays(struct store *store, const char *hash,
				size_t *count)
{
	sqlite3_stmt *query =
		database_query(store->database,
			       SELECT_PLAYS "WHERE hash = ? ORDER BY id", hash);
	struct stored_play *plays = NULL;

	*count = 0;
	while (sqlite3_step(query) == SQLITE_ROW)
		APPEND(plays, *count, read_play(query));
	sqlite3_finalize(query);
	return plays;
}

/* An assisted score never replaces one that is not. */
static void add_to_record(struct record *record, const struct stored_play *play)
{
	const struct score *score = &play->score;

	if (!record->plays++ || score->assisted < record->assisted ||
	    (score->assisted == record->assisted &&
	     score_ex(score) > record->ex_score)) {
		record->ex_score = score_ex(score);
		record->notes = score->notes;
		record->assisted = score->assisted;
		record->play = play->id;
	}
	record->lamp = MAX(record->lamp, score->lamp);
	record->max_combo = MAX(record->max_combo, score->max_combo);
	if (score_judged(score) == score->notes &&
	    (record->min_misses < 0 ||
	     score_misses(score) < record->min_misses))
		record->min_misses = score_misses(score);
}

struct record store_record(struct store *store, const char *hash)
{
	struct record record = { .min_misses = -1 };
	size_t count;
	struct stored_play *plays = store_plays(store, hash, &count);

	for (size_t i = 0; i < count; i++)
		add_to_record(&record, &plays[i]);
	free(plays);
	return record;
}

struct record *store_records(struct store *store, size_t *count)
{
	sqlite3_stmt *query = database_prepare(store->database, SELECT_PLAYS
					       "ORDER BY hash, id");
	struct record *records = NULL;

	*count = 0;
	while (sqlite3_step(query) == SQLITE_ROW) {
		struct record record = { .min_misses = -1 };
		struct stored_play play = read_play(query);

		strncat(record.hash, database_text(query, 0), HASH_SIZE - 1);
		if (!*count ||
		    strcmp(records[*count - 1].hash, record.hash) != 0)
			APPEND(records, *count, record);
		add_to_record(&records[*count - 1], &play);
	}
	sqlite3_finalize(query);
	return records;
}

bool store_add_folder(struct store *store, const char *path)
{
	return database_finish(database_query(
		store->database, "INSERT OR IGNORE INTO folders VALUES (?)",
		path));
}

bool store_remove_folder(struct store *store, const char *path)
{
	return database_finish(database_query(
		       store->database, "DELETE FROM folders WHERE path = ?",
		       path)) &&
	       sqlite3_changes(store->database);
}

char **store_folders(struct store *store)
{
	sqlite3_stmt *query = database_prepare(
		store->database, "SELECT path FROM folders ORDER BY path");
	char *own = database_folder(&format), **folders = NULL;
	size_t count = 0;

	APPEND(folders, count, format_text("%s/songs", own));
	mkdir(folders[0], 0777);
	while (sqlite3_step(query) == SQLITE_ROW)
		APPEND(folders, count, copy_text(database_text(query, 0)));
	APPEND(folders, count, NULL);
	sqlite3_finalize(query);
	free(own);
	return folders;
}

void folders_free(char **folders)
{
	for (char **folder = folders; folder && *folder; folder++)
		free(*folder);
	free(folders);
}
