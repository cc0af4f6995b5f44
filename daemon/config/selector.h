/* The DEVICE of a source: a kind, a player slot or a [device] section. */
#pragma once

#include <stdint.h>

#include "layers.h"

enum {
	KIND_COUNT = 3,
	MAX_PLAYERS = 8,
	MAX_DEVICE_SECTIONS = 256,
	BUILT_IN_COUNT = KIND_COUNT + MAX_PLAYERS, /* [device]s come after */
	MAX_SELECTORS = BUILT_IN_COUNT + MAX_DEVICE_SECTIONS,
	MAX_TEST_VALUES = 256,
	SELECTOR_KEYBOARD = 0,
	ANY_PRODUCT = -1,
};

enum test_key {
	TEST_ID,
	TEST_NAME,
	TEST_PHYS,
	TEST_UNIQ,
	TEST_KIND,
	TEST_PLAYER,
	TEST_NTH,
	TEST_NOT,
	TEST_KEY_COUNT,
};

/* One value. Those of one key are alternatives; every key must hold. */
struct test {
	enum test_key key;
	int number; /* the vendor, kind bit, player or selector */
	int product;
	char *glob;
	struct place place;
};

struct selector {
	const char *name;
	struct test *tests;
	int test_count;
};

struct selectors {
	struct selector *items;
	int count;
};

/* The built-in ones and every [device]. False if out of memory. */
bool selectors_build(struct selectors *selectors, const struct layers *layers,
		     struct report *report);
void selectors_clear(struct selectors *selectors);

/* The index, or -1 after reporting. */
int selectors_find(const struct selectors *selectors, const char *name,
		   struct place place, struct report *report);

/* The vpad_device_kind that a word names, or 0 after reporting. */
unsigned selector_parse_kind(const char *word, struct place place,
			     struct report *report);
