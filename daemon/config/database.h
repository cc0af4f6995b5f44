/* A user's controller database: the text of a file, then the environment's. */
#pragma once

#include "files.h"
#include "gamepads.h"
#include "report.h"

/* Sets *database, to NULL if both are empty. False after reporting. */
bool database_build(const char *path, struct bytes file, const char *lines,
		    struct report *report, struct gamepad_database **database);
