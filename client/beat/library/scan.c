#include "config.h"

#include <dirent.h>
#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "beat/library/scan.h"

/* Charts to a transaction: another game never waits long for its turn. */
#define BATCH_SIZE 500

struct known_file {
	char *path;
	int64_t size, modified;
	bool seen;
};

struct scan {
	sqlite3 *index;
	struct scan_progress *progress;
	struct known_file *known; /* by path */
	size_t known_count;
	char **pending; /* folders */
	size_t pending_count;
	void *visited; /* folders again, since links may form loops */
	struct chart_entry batch[BATCH_SIZE];
	size_t batch_count;
};

static void load_known(struct scan *scan)
{
	sqlite3_stmt *query = database_prepare(
		scan->index,
		"SELECT path, size, modified FROM charts ORDER BY path");

	while (sqlite3_step(query) == SQLITE_ROW)
		APPEND(scan->known, scan->known_count,
		       (struct known_file){ copy_text(database_text(query, 0)),
					    sqlite3_column_int64(query, 1),
					    sqlite3_column_int64(query, 2),
					    false });
	sqlite3_finalize(query);
}

static int compare_path(const void *path, const void *known)
{
	return strcmp(path, ((const struct known_file *)known)->path);
}

static void write_batch(struct scan *scan)
{
	if (!scan->batch_count)
		return;
	index_put(scan->index, scan->batch, scan->batch_count);
	scan->progress->changes += scan->batch_count;
	while (scan->batch_count)
		entry_clear(&scan->batch[--scan->batch_count]);
}

static void visit_chart(struct scan *scan, const char *path,
			const struct stat *status)
{
	/*
	 * Unlike mtime, this also moves with chmod and when a zip is unpacked.
	 */
	int64_t modified = status->st_ctim.tv_sec * NS_PER_SECOND +
			   status->st_ctim.tv_nsec;
	struct known_file *known =
		scan->known ? bsearch(path, scan->known, scan->known_count,
				      sizeof(*known), compare_path)
			    : NULL;

	scan->progress->charts++;
	if (known)
		known->seen = true;
	if (known && known->size == status->st_size &&
	    known->modified == modified)
		return;

	struct chart_entry *entry = &scan->batch[scan->batch_count++];
	*entry = entry_from_file(path);
	entry->size = status->st_size;
	entry->modified = modified;
	if (scan->batch_count == BATCH_SIZE)
		write_batch(scan);
}

static int compare_texts(const void *a, const void *b)
{
	return strcmp(a, b);
}

static bool is_first_visit(struct scan *scan, DIR *folder)
{
	struct stat status;

	if (fstat(dirfd(folder), &status) < 0)
		return false;

	char *identity = format_text("%jx:%jx", (uintmax_t)status.st_dev,
				     (uintmax_t)status.st_ino);
	char **found = tsearch(identity, &scan->visited, compare_texts);
	if (found && *found == identity)
		return true;
	free(identity);
	return false;
}

static void visit_name(struct scan *scan, DIR *folder, const char *folder_path,
		       const struct dirent *name)
{
	bool chart = is_chart_name(name->d_name);
	struct stat status = { .st_mode = S_IFDIR };

	/* Most names are sounds, and must cost no system call. */
	if (name->d_name[0] == '.' || (name->d_type == DT_REG && !chart) ||
	    (name->d_type != DT_DIR &&
	     fstatat(dirfd(folder), name->d_name, &status, 0) < 0))
		return;

	char *path = format_text("%s/%s", folder_path, name->d_name);
	if (S_ISDIR(status.st_mode)) {
		APPEND(scan->pending, scan->pending_count, path);
		return;
	}
	if (chart && S_ISREG(status.st_mode))
		visit_chart(scan, path, &status);
	free(path);
}

static void visit_folder(struct scan *scan, const char *path)
{
	DIR *folder = opendir(path);

	if (!folder)
		return;
	if (is_first_visit(scan, folder))
		for (const struct dirent *name;
		     !scan->progress->stop && (name = readdir(folder));)
			visit_name(scan, folder, path, name);
	closedir(folder);
}

static void forget_unseen(struct scan *scan)
{
	size_t forgotten = 0;

	for (size_t i = 0; i < scan->known_count; i++) {
		if (scan->known[i].seen)
			continue;
		if (!forgotten++)
			database_run(scan->index, "BEGIN IMMEDIATE");
		database_finish(database_query(
			scan->index, "DELETE FROM charts WHERE path = ?",
			scan->known[i].path));
	}
	if (forgotten)
		database_run(scan->index, "COMMIT");
	scan->progress->changes += forgotten;
}

void scan_folders(sqlite3 *index, char *const *folders,
		  struct scan_progress *progress)
{
	struct scan *scan = allocate(1, sizeof(*scan));

	scan->index = index;
	scan->progress = progress;
	load_known(scan);
	for (; *folders; folders++)
		APPEND(scan->pending, scan->pending_count, copy_text(*folders));
	for (size_t i = 0; i < scan->pending_count; i++) {
		if (!progress->stop)
			visit_folder(scan, scan->pending[i]);
		free(scan->pending[i]);
	}
	write_batch(scan);
	if (!progress->stop)
		forget_unseen(scan);

	for (size_t i = 0; i < scan->known_count; i++)
		free(scan->known[i].path);
	tdestroy(scan->visited, free);
	free(scan->known);
	free(scan->pending);
	free(scan);
}
