/* One configuration text, cut into sections and `key = value` entries. */
#pragma once

#include <stddef.h>

#include "report.h"

enum section_type {
	SECTION_PAD,
	SECTION_DEVICE,
	SECTION_DAEMON,
};

struct entry {
	struct entry *next;
	const char *key; /* in lower case */
	const char *value;
	struct place place;
};

/* Sections of one type and name are joined. */
struct section {
	struct section *next;
	enum section_type type;
	const char *name; /* in lower case */
	struct place place;
	struct entry *entries, **last_entry;
};

struct text {
	int references;
	char *file;
	char *bytes;
	struct section *sections;
};

/* Reports each line that it must skip. NULL if it can read none at all. */
struct text *text_parse(const char *file, const char *bytes, size_t size,
			struct report *report);
struct text *text_ref(struct text *text);
/* Accepts NULL. */
void text_unref(struct text *text);

struct section *text_section(const struct text *text, enum section_type type,
			     const char *name);

/* Reports a name that cannot be given to a pad, device or control. */
bool text_check_name(const char *what, const char *name, struct place place,
		     struct report *report);

/*
 * Copies the next item of a comma-separated value, without its quotes and cut
 * to fit, and moves the cursor on. False at the end.
 */
bool text_next_item(const char **cursor, char *item, size_t size);
