/* A pad's controls and their sources, once all texts are layered. */
#pragma once

#include "options.h"
#include "protocol.h"
#include "source.h"

enum {
	MAX_PADS = 256,
	MAX_SETTINGS = 16384, /* sources and options of a pad, in all layers */
};

struct pad_control {
	char name[NAME_SIZE];
	enum vpad_kind kind;
	struct options options;
};

/* One source, one option, or a key with an empty value. */
struct setting {
	int control;
	enum suffix suffix;
	const struct entry *entry;
	int layer;
	bool has_source;
	struct source source;
};

struct pad {
	struct layers layers; /* keeps the entries alive */
	struct selectors selectors;
	struct pad_control *controls;
	int control_count;
	struct setting *settings; /* those in force, as written */
	int setting_count;
};

/*
 * Checks every pad that the layers from `first_unchecked` on name, and builds
 * the one called `name`; a NULL name gives a pad with no controls. Returns 0,
 * or after reporting -ENOENT if there is no such pad and -EINVAL otherwise.
 */
int pad_build(const struct layers *layers, int first_unchecked,
	      const char *name, struct report *report, struct pad **pad);

/* Accepts NULL. */
void pad_free(struct pad *pad);
