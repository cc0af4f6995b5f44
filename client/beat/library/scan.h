/* Brings the index up to date with the song folders. */
#pragma once

#include <stdatomic.h>

#include "beat/library/index.h"

/* Another thread may watch the counts, and set `stop`. */
struct scan_progress {
	_Atomic size_t charts;	/* found so far */
	_Atomic size_t changes; /* written to the index so far */
	_Atomic bool stop;
};

/* Reads only files whose size or time has changed. `folders` ends in NULL. */
void scan_folders(sqlite3 *index, char *const *folders,
		  struct scan_progress *progress);
