/* SQLite files under the XDG folders, which several games may share. */
#pragma once

#include <sqlite3.h>

#include "beat/support.h"

struct database_format {
	const char *variable, *fallback; /* "XDG_DATA_HOME", ".local/share" */
	const char *name;
	int version;
	const char *schema;
	bool disposable; /* a cache: replaced if it cannot be read */
};

/* The game's own folder of a format, made if need be. Free it afterwards. */
char *database_folder(const struct database_format *format);

/*
 * Always gives a database. If the file cannot be used it is left untouched, and
 * the result is an empty one in memory, with `problem` set.
 */
sqlite3 *database_open(const struct database_format *format,
		       struct problem *problem);

bool database_run(sqlite3 *database, const char *sql);

/* NULL on failure, which SQLite's functions take as a statement that fails. */
sqlite3_stmt *database_prepare(sqlite3 *database, const char *sql);

/* The same, with text for its first parameter. */
sqlite3_stmt *database_query(sqlite3 *database, const char *sql,
			     const char *text);

/* Runs and frees a statement that gives no rows. */
bool database_finish(sqlite3_stmt *statement);

/* "" for NULL. */
const char *database_text(sqlite3_stmt *statement, int column);

/* Brought within 0 to limit - 1, so that it can index an array. */
int database_index(sqlite3_stmt *statement, int column, int limit);
