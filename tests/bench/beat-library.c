/* A library of 10,000 charts, five to a folder with 100 sound files. */
#include "config.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../unit/scratch-folder.h"
#include "beat/builtin/charts.h"
#include "beat/library/library.h"
#include "common/clock.h"

#define FOLDERS 2000
#define CHARTS_PER_FOLDER 5
#define SOUNDS_PER_FOLDER 100

/* Sounds are links to their folder's last chart: only their names are read. */
static void write_song(int folder, const char *chart)
{
	char path[64], sound[64];

	for (int i = 0; i < CHARTS_PER_FOLDER; i++) {
		char *text = format_text("%s#TITLE Song %d\n#PLAYLEVEL %d\n",
					 chart, folder * 7919 % FOLDERS, i);

		snprintf(path, sizeof(path), "vpad-beat/songs/%d/%d.bme",
			 folder, i);
		write_file(path, text);
		free(text);
	}
	for (int i = 0; i < SOUNDS_PER_FOLDER; i++) {
		snprintf(sound, sizeof(sound), "vpad-beat/songs/%d/%d.ogg",
			 folder, i);
		if (link(path, sound) < 0)
			err(EXIT_FAILURE, "%s", sound);
	}
}

static double milliseconds_since(int64_t start)
{
	return (double)(clock_now() - start) / NS_PER_MS;
}

static double time_scan(struct store *store)
{
	struct problem problem;
	struct scan_progress progress = { 0 };
	sqlite3 *index = index_open(&problem);
	char **folders = store_folders(store);
	int64_t start = clock_now();

	scan_folders(index, folders, &progress);

	double time = milliseconds_since(start);
	folders_free(folders);
	sqlite3_close(index);
	return time;
}

static void time_list(struct store *store)
{
	struct problem problem;
	struct library library;
	int64_t start = clock_now();

	library_open(&library, store, &problem);
	library_arrange(&library, "");
	printf("Reopening: %zu charts listed in %.0f ms, before the rescan\n",
	       library.row_count, milliseconds_since(start));
	start = clock_now();
	library_arrange(&library, "song 1");
	printf("One key of a search: %.1f ms\n", milliseconds_since(start));
	library_close(&library);
}

int main(void)
{
	struct store store;
	size_t size;
	char *chart = builtin_chart(BUILTIN_DEFAULT, &size);

	scratch_folder_enter();
	atexit(scratch_folder_remove);
	for (int folder = 0; folder < FOLDERS; folder++)
		write_song(folder, chart);
	store_open(&store);

	double first = time_scan(&store), again = time_scan(&store);
	printf("First scan of charts of %zu KiB: %.0f ms; rescan %.0f ms, 1/%.0f of it (target 1/20)\n",
	       size >> 10, first, again, first / again);
	time_list(&store);
	store_close(&store);
	free(chart);
	return EXIT_SUCCESS;
}
