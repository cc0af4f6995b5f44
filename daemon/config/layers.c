#include "config.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files.h"
#include "layers.h"
#include "protocol.h"

static bool add_text(struct layers *layers, struct text *text,
		     struct report *report)
{
	struct text **texts =
		reallocarray(layers->texts, layers->count + 1, sizeof(*texts));

	if (!texts)
		return report_error(report, (struct place){ text->file, 0 },
				    "out of memory");
	texts[layers->count++] = text_ref(text);
	layers->texts = texts;
	return true;
}

bool layers_add_all(struct layers *layers, const struct layers *more,
		    struct report *report)
{
	for (int i = 0; i < more->count; i++)
		if (!add_text(layers, more->texts[i], report))
			return false;
	return true;
}

bool layers_parse(struct layers *layers, const char *file, const char *bytes,
		  size_t size, struct report *report)
{
	struct text *text = text_parse(file, bytes, size, report);
	bool added = text && add_text(layers, text, report);

	text_unref(text);
	return added;
}

static void report_unreadable(struct report *report, const char *path,
			      int error)
{
	struct place place = { .file = path };

	if (error == EFBIG)
		report_error(report, place, "larger than the limit of %d MiB",
			     MAX_TEXT_SIZE >> 20);
	else
		report_error(report, place, "%s", strerror(error));
}

static void load_file(struct layers *layers, const char *path,
		      struct report *report)
{
	struct bytes file = { 0 };
	int error = file_read(path, MAX_TEXT_SIZE, &file);

	if (error)
		report_unreadable(report, path, -error);
	else
		layers_parse(layers, path, file.data, file.size, report);
	free(file.data);
}

/* Editors' lock files start with a dot. */
static int is_config(const struct dirent *entry)
{
	return !fnmatch("*.conf", entry->d_name, FNM_PERIOD);
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

void layers_load(struct layers *layers, const char *path, struct report *report)
{
	struct dirent **entries;
	int count = scandir(path, &entries, is_config, by_bytes);

	if (count < 0) {
		if (errno == ENOTDIR)
			load_file(layers, path, report);
		else
			report_unreadable(report, path, errno);
		return;
	}
	for (int i = 0; i < count; i++) {
		char file[PATH_MAX + NAME_MAX + 2];

		snprintf(file, sizeof(file), "%s%s%s", path,
			 path[strlen(path) - 1] == '/' ? "" : "/",
			 entries[i]->d_name);
		load_file(layers, file, report);
		free(entries[i]);
	}
	free(entries);
}

void layers_clear(struct layers *layers)
{
	for (int i = 0; i < layers->count; i++)
		text_unref(layers->texts[i]);
	free(layers->texts);
	*layers = (struct layers){ 0 };
}

static bool listed(const struct section **sections, int count, const char *name)
{
	for (int i = 0; i < count; i++)
		if (!strcmp(sections[i]->name, name))
			return true;
	return false;
}

int layers_sections(const struct layers *layers, enum section_type type,
		    const struct section **sections, int limit,
		    struct report *report)
{
	int count = 0;

	for (int i = 0; i < layers->count; i++) {
		for (const struct section *section = layers->texts[i]->sections;
		     section; section = section->next) {
			if (section->type != type ||
			    listed(sections, count, section->name))
				continue;
			if (count == limit) {
				report_error(report, section->place,
					     "more %s than the limit of %d",
					     type == SECTION_PAD ? "pads"
								 : "devices",
					     limit);
				return count;
			}
			sections[count++] = section;
		}
	}
	return count;
}
