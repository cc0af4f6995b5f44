/* Replaces a file so that a crash leaves either the old one or the new. */
#pragma once

#include "files.h"

/*
 * Calls `make` for the new contents, while no other caller can replace the
 * file. Follows symbolic links, keeps the mode and makes missing folders.
 * Returns 0, or a negative errno with vpad_error() set.
 */
int file_replace(const char *path,
		 int (*make)(const char *path, struct bytes *text, void *data),
		 void *data);
