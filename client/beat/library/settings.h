/*
 * The player's settings: one table for the options screen, --set and storage.
 */
#pragma once

#include "beat/support.h"

enum setting_id {
	SETTING_GAUGE,
	SETTING_LANES,
	SETTING_AUTO_SCRATCH,
	SETTING_GREEN,
	SETTING_COVER,
	SETTING_TURNTABLE,
	SETTING_SORT,
	SETTING_MODE,
	SETTING_OFFSET,
	SETTING_DISPLAY_OFFSET,
	SETTING_VOLUME,
	SETTING_BUFFER,
	SETTING_FPS,
	SETTING_COUNT,
};

enum sort_order {
	SORT_TITLE,
	SORT_ARTIST,
	SORT_LEVEL,
	SORT_LAMP,
	SORT_SCORE,
	SORT_FOLDER,
	SORT_COUNT,
};

struct setting {
	const char *name, *label, *unit, *help;
	int initial, minimum, maximum, step;
	const char *const *choices; /* the names of its values, or NULL */
};

extern const struct setting settings[SETTING_COUNT];

#define SETTING_TEXT_SIZE 16

/* A value as it is typed and stored, in `text` or elsewhere. */
const char *setting_text(enum setting_id id, int value,
			 char text[SETTING_TEXT_SIZE]);

/* Reads "NAME=VALUE". */
bool setting_parse(const char *assignment, enum setting_id *id, int *value,
		   struct problem *problem);

/* The value some steps on; choices wrap round. */
int setting_stepped(enum setting_id id, int value, int steps);
