#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "database.h"

static struct gamepad_database *parse(const char *name, struct bytes text,
				      struct report *report)
{
	char error[256], *cause;
	struct gamepad_database *database = gamepad_database_parse(
		text.data, text.size, error, sizeof(error));

	if (!database) {
		struct place place = { name, (int)strtol(error, &cause, 10) };

		report_error(report, place, "%s", cause + strspn(cause, ": "));
	}
	return database;
}

bool database_build(const char *path, struct bytes file, const char *lines,
		    struct report *report, struct gamepad_database **database)
{
	struct bytes extra = { (char *)lines, strlen(lines) };

	*database = NULL;
	if (!extra.size)
		return !file.size || (*database = parse(path, file, report));

	/*
	 * First alone, so that an error names the right line of the right text.
	 */
	*database = parse("$SDL_GAMECONTROLLERCONFIG", extra, report);
	if (!*database || !file.size)
		return *database;
	gamepad_database_free(*database);
	*database = NULL;

	struct bytes both = { .size = file.size + 1 + extra.size };
	if (!(both.data = malloc(both.size)))
		return report_error(report, (struct place){ path, 0 },
				    "out of memory");
	memcpy(both.data, file.data, file.size);
	both.data[file.size] = '\n';
	memcpy(both.data + file.size + 1, extra.data, extra.size);
	*database = parse(path, both, report);
	free(both.data);
	return *database;
}
