/* One `[DEVICE:]CODE` of a control. */
#pragma once

#include "selector.h"

enum source_form {
	SOURCE_CODE,   /* KEY_Z, ABS_X */
	SOURCE_BUTTON, /* button3: `code` is the 3 */
	SOURCE_PART,   /* south, leftx: `code` is the gamepad part */
};

struct source {
	int selector;
	enum source_form form;
	uint16_t type, code;
	int half; /* +1, -1, or 0 for the whole */
	bool inverted;
	bool exact; /* ABS_X=128: down only at that value */
	int32_t value;
};

/* Changes `item`. False after reporting. */
bool source_parse(struct source *source, char *item,
		  const struct selectors *selectors, struct place place,
		  struct report *report);

bool source_is_axis(const struct source *source);

/* The CODE as a config spells it: "ABS_Y-". */
void source_spell_code(const struct source *source, char *text, size_t size);
