#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/builtin/charts.h"
#include "beat/library/library.h"

static void *scan_in_background(void *data)
{
	struct library *library = data;

	scan_folders(library->index, library->folders, &library->progress);
	library->scanning = false;
	return NULL;
}

void library_open(struct library *library, struct store *store,
		  struct problem *problem)
{
	*library = (struct library){ .store = store,
				     .folders = store_folders(store),
				     .index = index_open(problem),
				     .scanning = true };
	library_reload(library);
	/* SQLite lets the two threads share the connection. */
	library->has_scanner = pthread_create(&library->scanner, NULL,
					      scan_in_background, library) == 0;
	if (!library->has_scanner)
		scan_in_background(library);
}

void library_close(struct library *library)
{
	library->progress.stop = true;
	if (library->has_scanner)
		pthread_join(library->scanner, NULL);
	sqlite3_close(library->index);
	entries_free(library->entries, library->entry_count);
	folders_free(library->folders);
	free(library->records);
	free(library->rows);
}

bool library_is_stale(const struct library *library)
{
	return library->progress.changes != library->changes_loaded;
}

void library_reload(struct library *library)
{
	library->changes_loaded = library->progress.changes;
	library->row_count = 0;
	entries_free(library->entries, library->entry_count);
	library->entries = index_load(library->index, &library->entry_count);
	for (size_t i = 0; builtin_path(i); i++)
		APPEND(library->entries, library->entry_count,
		       entry_from_file(builtin_path(i)));
	free(library->records);
	library->records =
		store_records(library->store, &library->record_count);
}

static int compare_hash(const void *hash, const void *record)
{
	return strcmp(hash, ((const struct record *)record)->hash);
}

static const struct record *record_of(const struct library *library,
				      const struct chart_entry *entry)
{
	static const struct record none = { .min_misses = -1 };
	const struct record *record =
		library->records ? bsearch(entry->hash, library->records,
					   library->record_count,
					   sizeof(*record), compare_hash)
				 : NULL;

	return record ? record : &none;
}

static bool matches(const struct chart_entry *entry, const char *search)
{
	char *words = copy_text(search), *rest = words;
	const char *word;

	while ((word = strsep(&rest, " ")) &&
	       (strcasestr(entry->title, word) ||
		strcasestr(entry->artist, word) ||
		strcasestr(entry->genre, word) ||
		strcasestr(entry->path, word)))
		continue;
	free(words);
	return !word;
}

/* Without "[ANOTHER]" and the like, so that a song's charts go by level. */
static int compare_titles(const char *a, const char *b)
{
	size_t a_length = strcspn(a + (*a != 0), "[(") + (*a != 0);
	size_t b_length = strcspn(b + (*b != 0), "[(") + (*b != 0);

	a_length -= a_length && a[a_length - 1] == ' ';
	b_length -= b_length && b[b_length - 1] == ' ';

	int order = strncasecmp(a, b, MIN(a_length, b_length));
	return order ? order : COMPARE(a_length, b_length);
}

static double score_rate(const struct record *record)
{
	return record->notes ? (double)record->ex_score / record->notes : -1;
}

static int compare_by(enum sort_order order, const struct row *a,
		      const struct row *b)
{
	switch (order) {
	case SORT_ARTIST:
		return strcasecmp(a->entry->artist, b->entry->artist);
	case SORT_LEVEL:
		return COMPARE(a->entry->level, b->entry->level);
	case SORT_LAMP:
		return COMPARE(b->record->lamp, a->record->lamp);
	case SORT_SCORE:
		return COMPARE(score_rate(b->record), score_rate(a->record));
	case SORT_FOLDER:
		return strcmp(a->entry->path, b->entry->path);
	default:
		return 0;
	}
}

/* What cannot be played comes last. */
static int compare_rows(const void *left, const void *right, void *sort_order)
{
	const struct chart_entry *a = ((const struct row *)left)->entry;
	const struct chart_entry *b = ((const struct row *)right)->entry;
	int order = COMPARE(*a->fault != 0, *b->fault != 0);

	if (order || (order = compare_by(*(int *)sort_order, left, right)) ||
	    (order = compare_titles(a->title, b->title)) ||
	    (order = COMPARE(a->mode, b->mode)) ||
	    (order = COMPARE(a->level, b->level)) ||
	    (order = COMPARE(a->notes, b->notes)))
		return order;
	return strcmp(a->path, b->path);
}

void library_arrange(struct library *library, const char *search)
{
	int *chosen = library->store->settings;
	int mode = chosen[SETTING_MODE] - 1;

	library->rows = reallocate(library->rows, library->entry_count,
				   sizeof(*library->rows));
	library->row_count = 0;
	for (size_t i = 0; i < library->entry_count; i++) {
		const struct chart_entry *entry = &library->entries[i];

		if ((mode < 0 ||
		     ((int)entry->mode == mode && !*entry->fault)) &&
		    matches(entry, search))
			library->rows[library->row_count++] =
				(struct row){ entry,
					      record_of(library, entry) };
	}
	qsort_r(library->rows, library->row_count, sizeof(*library->rows),
		compare_rows, &chosen[SETTING_SORT]);
}
