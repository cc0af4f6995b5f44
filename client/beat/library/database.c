#include "config.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "beat/library/database.h"

#define BUSY_TIMEOUT_MS 20000

static const char *home(void)
{
	const char *variable = getenv("HOME");
	const struct passwd *user = variable ? NULL : getpwuid(getuid());

	return variable ? variable : user ? user->pw_dir : "";
}

char *database_folder(const struct database_format *format)
{
	const char *base = getenv(format->variable);
	char *folder = base && *base == '/'
			       ? format_text("%s/vpad-beat", base)
			       : format_text("%s/%s/vpad-beat", home(),
					     format->fallback);

	for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(folder, 0700);
		*slash = '/';
	}
	mkdir(folder, 0700);
	return folder;
}

bool database_run(sqlite3 *database, const char *sql)
{
	return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

sqlite3_stmt *database_prepare(sqlite3 *database, const char *sql)
{
	sqlite3_stmt *statement;

	sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
	return statement;
}

sqlite3_stmt *database_query(sqlite3 *database, const char *sql,
			     const char *text)
{
	sqlite3_stmt *statement = database_prepare(database, sql);

	sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
	return statement;
}

bool database_finish(sqlite3_stmt *statement)
{
	bool done = statement && sqlite3_step(statement) == SQLITE_DONE;

	sqlite3_finalize(statement);
	return done;
}

const char *database_text(sqlite3_stmt *statement, int column)
{
	const unsigned char *text = sqlite3_column_text(statement, column);

	return text ? (const char *)text : "";
}

int database_index(sqlite3_stmt *statement, int column, int limit)
{
	int value = sqlite3_column_int(statement, column);

	return CLAMP(value, 0, limit - 1);
}

/* 0 for a new file; -1 on failure. */
static int read_version(sqlite3 *database)
{
	sqlite3_stmt *query = database_prepare(database, "PRAGMA user_version");
	int version = query && sqlite3_step(query) == SQLITE_ROW
			      ? sqlite3_column_int(query, 0)
			      : -1;

	sqlite3_finalize(query);
	return version;
}

/* Another game may be doing the same, so the schema says IF NOT EXISTS. */
static bool create(sqlite3 *database, const struct database_format *format)
{
	char *sql = format_text(
		"BEGIN IMMEDIATE; %s; PRAGMA user_version = %d; COMMIT",
		format->schema, format->version);
	bool created = database_run(database, sql);

	free(sql);
	return created;
}

/* `foreign` tells a file of another version, or no database, from the rest. */
static sqlite3 *open_file(const char *path,
			  const struct database_format *format, bool *foreign,
			  struct problem *problem)
{
	sqlite3 *database;
	int version = -1;

	if (sqlite3_open_v2(path, &database,
			    SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE |
				    SQLITE_OPEN_FULLMUTEX,
			    NULL) == SQLITE_OK) {
		sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
		version = read_version(database);
	}
	if (version == format->version ||
	    (version == 0 && create(database, format)))
		return database;
	*foreign = version > 0 || sqlite3_errcode(database) == SQLITE_NOTADB ||
		   sqlite3_errcode(database) == SQLITE_CORRUPT;
	fail(problem, "%s: %s", path,
	     version > 0 ? "written by a later vpad-beat"
			 : sqlite3_errmsg(database));
	sqlite3_close(database);
	return NULL;
}

sqlite3 *database_open(const struct database_format *format,
		       struct problem *problem)
{
	char *folder = database_folder(format);
	char *path = format_text("%s/%s", folder, format->name);
	struct problem why;
	bool foreign = false;
	sqlite3 *database = open_file(path, format, &foreign, &why);

	if (!database && foreign && format->disposable && unlink(path) == 0)
		database = open_file(path, format, &foreign, &why);
	if (!database) {
		*problem = why;
		database = open_file(":memory:", format, &foreign, &why);
	}
	free(path);
	free(folder);
	return database;
}
