#include "config.h"

#include <err.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "scratch-folder.h"

static char folder[64];

void scratch_folder_enter(void)
{
	strcpy(folder, P_tmpdir "/vpad-test-XXXXXX");
	if (!mkdtemp(folder) || chdir(folder) < 0)
		err(EXIT_FAILURE, "%s", folder);
	setenv("XDG_DATA_HOME", folder, 1);
	setenv("XDG_CACHE_HOME", folder, 1);
}

static int remove_entry(const char *path, const struct stat *status, int type,
			struct FTW *place)
{
	return remove(path);
}

void scratch_folder_remove(void)
{
	nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const char *text)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
		char *parent = strndup(path, slash - path);

		mkdir(parent, 0700);
		free(parent);
	}

	FILE *file = fopen(path, "w");
	if (!file || fputs(text, file) < 0 || fclose(file) != 0)
		err(EXIT_FAILURE, "%s", path);
}
