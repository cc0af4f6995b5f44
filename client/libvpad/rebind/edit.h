/* Changes one key of a configuration text, and not a byte of the rest. */
#pragma once

#include "files.h"

struct edit {
	const char *type, *name; /* of the section: "pad", "beat" */
	const char *key;	 /* "" only makes sure of the section */
	const char *value;	 /* NULL removes the key */
};

/* Replaces the text's data. Returns 0, or -ENOMEM having changed nothing. */
int edit_apply(struct bytes *text, const struct edit *edit);
