/* The song list: shown from the index at once, and rescanned behind it. */
#pragma once

#include <pthread.h>

#include "beat/library/scan.h"
#include "beat/library/store.h"

struct row {
	const struct chart_entry *entry;
	const struct record *record; /* with no plays if there are none */
};

struct library {
	struct row *rows; /* as last arranged */
	size_t row_count;
	char **folders;
	struct scan_progress progress;
	_Atomic bool scanning;

	struct store *store;
	sqlite3 *index;
	struct chart_entry *entries;
	struct record *records;
	size_t entry_count, record_count;
	size_t changes_loaded;
	pthread_t scanner;
	bool has_scanner;
};

/* `problem` is set if the index cannot be kept. */
void library_open(struct library *library, struct store *store,
		  struct problem *problem);
void library_close(struct library *library);

/* Whether the scan has changed the index since the last reload. */
bool library_is_stale(const struct library *library);

/* Reads the index and the records again. Arrange the rows afterwards. */
void library_reload(struct library *library);

/*
 * Fills the rows by the store's sort and mode settings, with the charts whose
 * title, artist, genre or path has every word of `search`.
 */
void library_arrange(struct library *library, const char *search);
