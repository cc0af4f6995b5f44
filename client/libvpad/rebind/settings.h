/* Changes to the user's text, which take effect together or not at all. */
#pragma once

#include "edit.h"
#include "pad.h"

struct change {
	struct vpad *pad;
	struct bytes text;
	size_t journal_size; /* before it began */
	bool failed;
};

struct change change_begin(struct vpad *pad);
void change_edit(struct change *change, const struct edit *edit);
void change_set(struct change *change, const char *key, const char *value);

/* Ends it. Returns 0, or a negative errno with the pad as it was. */
int change_commit(struct change *change);

/* The control that a key belongs to, or a negative errno. */
int key_control(const struct vpad *pad, const char *key,
		char lowered[2 * NAME_SIZE]);
