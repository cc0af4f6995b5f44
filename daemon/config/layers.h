/* Texts in order: a later one replaces the keys that it names. */
#pragma once

#include "text.h"

struct layers {
	struct text **texts;
	int count;
};

/* Takes references of its own. */
bool layers_add_all(struct layers *layers, const struct layers *more,
		    struct report *report);
bool layers_parse(struct layers *layers, const char *file, const char *bytes,
		  size_t size, struct report *report);

/* Adds a file, or the *.conf of a folder in byte order. */
void layers_load(struct layers *layers, const char *path,
		 struct report *report);
void layers_clear(struct layers *layers);

/*
 * The first section of each name of one type, up to a limit past which it
 * reports an error. Returns how many.
 */
int layers_sections(const struct layers *layers, enum section_type type,
		    const struct section **sections, int limit,
		    struct report *report);
