/* Finds the files that a chart names, as Windows would, inside its folder. */
#pragma once

#include "beat/support.h"

struct finder;

struct finder *finder_new(const char *folder);
void finder_free(struct finder *finder);

/*
 * The real path of a sound, whatever its case, extension or slashes; or NULL
 * and the end of a sentence that says why not.
 */
char *finder_find(struct finder *finder, const char *name, const char **fault);
