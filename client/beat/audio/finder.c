#include "config.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "beat/audio/finder.h"

struct listing {
	char *path;
	struct dirent **entries; /* sorted without regard to case */
	int count;
};

struct finder {
	char *root; /* a real path; NULL if the folder is gone */
	struct listing *listings;
	size_t listing_count;
};

struct finder *finder_new(const char *folder)
{
	struct finder *finder = allocate(1, sizeof(*finder));

	finder->root = realpath(folder, NULL);
	return finder;
}

void finder_free(struct finder *finder)
{
	for (size_t i = 0; i < finder->listing_count; i++) {
		struct listing *listing = &finder->listings[i];

		for (int entry = 0; entry < listing->count; entry++)
			free(listing->entries[entry]);
		free(listing->entries);
		free(listing->path);
	}
	free(finder->listings);
	free(finder->root);
	free(finder);
}

static int compare_entries(const struct dirent **a, const struct dirent **b)
{
	return strcasecmp((*a)->d_name, (*b)->d_name);
}

static int compare_name(const void *name, const void *entry)
{
	return strcasecmp(name, (*(struct dirent *const *)entry)->d_name);
}

static const struct listing *list(struct finder *finder, const char *path)
{
	for (size_t i = 0; i < finder->listing_count; i++)
		if (strcmp(finder->listings[i].path, path) == 0)
			return &finder->listings[i];

	struct listing listing = { .path = copy_text(path) };
	listing.count = scandir(path, &listing.entries, NULL, compare_entries);
	APPEND(finder->listings, finder->listing_count, listing);
	return &finder->listings[finder->listing_count - 1];
}

/* The real path of a folder's entry; the exact spelling is preferred. */
static char *look_up(struct finder *finder, const char *folder,
		     const char *name)
{
	const struct listing *listing = list(finder, folder);
	struct dirent **entry =
		listing->count <= 0
			? NULL
			: bsearch(name, listing->entries, listing->count,
				  sizeof(*entry), compare_name);
	const char *spellings[] = { name, entry ? (*entry)->d_name : NULL };
	char *real = NULL;

	for (size_t i = 0; entry && !real && i < ARRAY_LENGTH(spellings); i++) {
		char *path = format_text("%s/%s", folder, spellings[i]);

		real = realpath(path, NULL);
		free(path);
	}
	return real;
}

static char *look_up_sound(struct finder *finder, const char *folder,
			   const char *name)
{
	static const char *const extensions[] = { "wav", "flac", "ogg", "mp3" };
	const char *dot = strrchr(name, '.');
	int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
	char *path = look_up(finder, folder, name);

	for (size_t i = 0; i < ARRAY_LENGTH(extensions) && !path; i++) {
		char *other = format_text("%.*s.%s", stem, name, extensions[i]);

		path = look_up(finder, folder, other);
		free(other);
	}
	return path;
}

static bool is_inside(const struct finder *finder, const char *path)
{
	size_t length = strcmp(finder->root, "/") ? strlen(finder->root) : 0;

	return strncmp(path, finder->root, length) == 0 &&
	       (path[length] == '/' || !path[length]);
}

char *finder_find(struct finder *finder, const char *name, const char **fault)
{
	char *parts = copy_text(name), *rest = parts;
	char *path = finder->root ? copy_text(finder->root) : NULL;

	*fault = "is missing";
	while (path && rest) {
		const char *part = strsep(&rest, "/\\");
		char *folder = path;

		if (!*part && rest)
			continue;
		path = rest ? look_up(finder, folder, part)
			    : look_up_sound(finder, folder, part);
		free(folder);
		/* Each step is a real path, so links cannot lead out either. */
		if (path && !is_inside(finder, path)) {
			*fault = "is outside the song's folder";
			free(path);
			path = NULL;
		}
	}
	free(parts);
	return path;
}
