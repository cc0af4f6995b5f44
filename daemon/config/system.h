/* The daemon's own configuration: its files, checked whole. */
#pragma once

#include <sys/types.h>

#include "layers.h"

enum {
	MAX_ALLOWED_USERS = 64,
};

struct system_config {
	struct layers layers;
	uid_t allowed[MAX_ALLOWED_USERS];
	size_t allowed_count;
};

/*
 * Reads `path`, or the installed folders if it is NULL. After an error it
 * returns false and leaves `config` as it was.
 */
bool system_config_load(struct system_config *config, const char *path,
			struct report *report);
