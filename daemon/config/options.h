/*
 * The suffixes of a control's keys, and the values of those that are options.
 */
#pragma once

#include <stdint.h>

#include "report.h"
#include "vpad.h"

enum suffix {
	/* These take sources, and decide the control's kind. */
	SUFFIX_NONE,
	SUFFIX_CW,
	SUFFIX_CCW,
	SUFFIX_LEFT,
	SUFFIX_RIGHT,
	SUFFIX_UP,
	SUFFIX_DOWN,
	SUFFIX_X,
	SUFFIX_Y,
	SUFFIX_AXIS,
	SUFFIX_SPIN,
	/* These are options. */
	SUFFIX_DEBOUNCE,
	SUFFIX_THRESHOLD,
	SUFFIX_DEADZONE,
	SUFFIX_SCALE,
	SUFFIX_REST,
	SUFFIX_SOCD,
	SUFFIX_OFF,
	SUFFIX_COUNT,
};

enum socd {
	SOCD_NEUTRAL,
	SOCD_LAST,
	SOCD_FIRST,
	SOCD_UP,
};

enum rest_form {
	REST_BY_LAYOUT, /* a known trigger's end, else the centre */
	REST_FRACTION,	/* of the range, from its minimum */
	REST_VALUE,	/* in the axis's own units */
};

struct options {
	int64_t debounce;
	double threshold;
	double deadzone;
	double scale;
	enum rest_form rest_form;
	double rest;
	enum socd socd;
	unsigned off; /* vpad_device_kind bits */
};

static inline bool suffix_is_option(enum suffix suffix)
{
	return suffix >= SUFFIX_DEBOUNCE;
}

/* Whether each of its sources is only ever down or up. */
static inline bool suffix_is_digital(enum suffix suffix)
{
	return suffix <= SUFFIX_DOWN;
}

/* The suffix that a word after the dot names, or -1 after reporting. */
int suffix_parse(const char *word, struct place place, struct report *report);

/* The kind that a source suffix makes a control. */
enum vpad_kind suffix_kind(enum suffix suffix);

/* Whether an option has any effect on a kind of control. */
bool option_suits(enum suffix suffix, enum vpad_kind kind);

struct options options_default(enum vpad_kind kind);

/* False after reporting. */
bool option_parse(struct options *options, enum suffix suffix,
		  const char *value, struct place place, struct report *report);
