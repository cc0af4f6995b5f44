#include "config.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "selector.h"
#include "vpad.h"
#include "words.h"

enum {
	ITEM_SIZE = 512,
};

/* The kinds are in the order of their vpad_device_kind bits. */
static const char *const built_in[BUILT_IN_COUNT] = {
	"keyboard",  "mouse",	  "joystick",  "joystick1",
	"joystick2", "joystick3", "joystick4", "joystick5",
	"joystick6", "joystick7", "joystick8",
};

static const char *const test_keys[TEST_KEY_COUNT] = {
	"id", "name", "phys", "uniq", "kind", "player", "nth", "not",
};

unsigned selector_parse_kind(const char *word, struct place place,
			     struct report *report)
{
	int kind = word_choose("kind of device", word, built_in, KIND_COUNT,
			       place, report);

	return kind < 0 ? 0 : 1U << kind;
}

int selectors_find(const struct selectors *selectors, const char *name,
		   struct place place, struct report *report)
{
	struct nearest nearest = { .typed = name };

	for (int i = 0; i < selectors->count; i++)
		if (!strcasecmp(selectors->items[i].name, name))
			return i;
	for (int i = 0; i < selectors->count; i++)
		nearest_offer(&nearest, selectors->items[i].name);
	report_error(report, place, "unknown device '%.80s'%s", name,
		     nearest_hint(&nearest));
	return -1;
}

static bool parse_hex(const char **cursor, int *number)
{
	char *end;

	if (!isxdigit((unsigned char)**cursor))
		return false;

	unsigned long value = strtoul(*cursor, &end, 16);
	*number = (int)value;
	*cursor = end + strspn(end, " ");
	return value <= UINT16_MAX;
}

static bool parse_id(struct test *test, const char *text)
{
	if (!parse_hex(&text, &test->number) || *text++ != ':')
		return false;
	text += strspn(text, " ");
	test->product = ANY_PRODUCT;
	return !strcmp(text, "*") ||
	       (parse_hex(&text, &test->product) && !*text);
}

static bool parse_test(struct test *test, const char *item,
		       const struct selectors *selectors, struct report *report)
{
	switch (test->key) {
	case TEST_ID:
		return parse_id(test, item) ||
		       report_error(
			       report, test->place,
			       "'%.80s' is not an id: write VENDOR:PRODUCT in hexadecimal, as in 1ccf:8048",
			       item);
	case TEST_KIND:
		test->number =
			(int)selector_parse_kind(item, test->place, report);
		return test->number;
	case TEST_PLAYER:
		test->number = item[0] - '0';
		return (test->number >= 0 && test->number <= MAX_PLAYERS &&
			!item[1]) ||
		       report_error(
			       report, test->place,
			       "'%.80s' is not a player: write 1 to %d, or 0 for none",
			       item, MAX_PLAYERS);
	case TEST_NTH:
		test->number = item[0] - '0';
		return (test->number >= 1 && test->number <= MAX_PLAYERS &&
			!item[1]) ||
		       report_error(report, test->place,
				    "nth counts from 1 to %d, not '%.80s'",
				    MAX_PLAYERS, item);
	case TEST_NOT:
		test->number =
			selectors_find(selectors, item, test->place, report);
		return test->number >= 0;
	default:
		if (!strncmp(item, "\u201c", strlen("\u201c")))
			return report_error(
				report, test->place,
				"the quotes are typographic; use plain \" ones");
		return (test->glob = strdup(item)) ||
		       report_error(report, test->place, "out of memory");
	}
}

static bool add_test(struct selector *selector, struct test test)
{
	struct test *tests = reallocarray(
		selector->tests, selector->test_count + 1, sizeof(*tests));

	if (!tests) {
		free(test.glob);
		return false;
	}
	tests[selector->test_count++] = test;
	selector->tests = tests;
	return true;
}

static void drop_tests(struct selector *selector, enum test_key key)
{
	int kept = 0;

	for (int i = 0; i < selector->test_count; i++) {
		if (selector->tests[i].key == key)
			free(selector->tests[i].glob);
		else
			selector->tests[kept++] = selector->tests[i];
	}
	selector->test_count = kept;
}

/* Makers put commas in names, so only quoted names form a list. */
static bool next_value(enum test_key key, const char **cursor, char *item)
{
	if (key != TEST_NAME || !**cursor || strchr("\",", **cursor))
		return text_next_item(cursor, item, ITEM_SIZE);
	snprintf(item, ITEM_SIZE, "%s", *cursor);
	*cursor = "";
	return true;
}

static void read_values(struct selector *selector, enum test_key key,
			const struct entry *entry,
			const struct selectors *selectors,
			struct report *report)
{
	char item[ITEM_SIZE];

	for (const char *cursor = entry->value;
	     !report_full(report) && next_value(key, &cursor, item);) {
		struct test test = { .key = key, .place = entry->place };

		if (selector->test_count == MAX_TEST_VALUES) {
			report_error(report, entry->place,
				     "more values than a device's limit of %d",
				     MAX_TEST_VALUES);
			return;
		}
		if (parse_test(&test, item, selectors, report) &&
		    !add_test(selector, test))
			report_error(report, entry->place, "out of memory");
	}
}

static void read_section(struct selector *selector,
			 const struct section *section,
			 const struct selectors *selectors,
			 struct report *report)
{
	bool named[TEST_KEY_COUNT] = { false };

	for (const struct entry *entry = section->entries;
	     entry && !report_full(report); entry = entry->next) {
		int key = word_choose("key", entry->key, test_keys,
				      TEST_KEY_COUNT, entry->place, report);

		if (key < 0)
			continue;
		if (!named[key])
			drop_tests(selector, key);
		named[key] = true;
		read_values(selector, key, entry, selectors, report);
	}
}

static bool has_not(const struct selector *selector)
{
	for (int i = 0; i < selector->test_count; i++)
		if (selector->tests[i].key == TEST_NOT)
			return true;
	return false;
}

/* One level of `not` has no cycles, and bounds the cost of a match. */
static void check_nesting(const struct selectors *selectors,
			  const struct selector *selector,
			  struct report *report)
{
	for (int i = 0; i < selector->test_count; i++) {
		const struct test *test = &selector->tests[i];

		if (test->key == TEST_NOT &&
		    has_not(&selectors->items[test->number]))
			report_error(
				report, test->place,
				"'not' cannot name '%s', which has a 'not' of its own",
				selectors->items[test->number].name);
	}
}

static bool add_built_in(struct selectors *selectors)
{
	for (int i = 0; i < BUILT_IN_COUNT; i++) {
		struct test kind = { .key = TEST_KIND, .number = 1 << i };
		struct test player = { .key = TEST_PLAYER,
				       .number = i - KIND_COUNT + 1 };

		selectors->items[selectors->count++].name = built_in[i];
		if (!add_test(&selectors->items[i],
			      i < KIND_COUNT ? kind : player))
			return false;
	}
	return true;
}

bool selectors_build(struct selectors *selectors, const struct layers *layers,
		     struct report *report)
{
	const struct section *sections[MAX_DEVICE_SECTIONS];
	int count = layers_sections(layers, SECTION_DEVICE, sections,
				    MAX_DEVICE_SECTIONS, report);

	selectors->count = 0;
	selectors->items =
		calloc(BUILT_IN_COUNT + count, sizeof(*selectors->items));
	if (!selectors->items || !add_built_in(selectors))
		return false;
	for (int i = 0; i < count; i++) {
		if (word_index(sections[i]->name, built_in, BUILT_IN_COUNT) < 0)
			selectors->items[selectors->count++].name =
				sections[i]->name;
		else
			report_error(report, sections[i]->place,
				     "'%s' is built in; choose another name",
				     sections[i]->name);
	}
	for (int i = BUILT_IN_COUNT; i < selectors->count; i++) {
		struct selector *selector = &selectors->items[i];

		for (int layer = 0; layer < layers->count; layer++) {
			const struct section *section =
				text_section(layers->texts[layer],
					     SECTION_DEVICE, selector->name);

			if (section)
				read_section(selector, section, selectors,
					     report);
		}
	}
	for (int i = BUILT_IN_COUNT; i < selectors->count; i++)
		check_nesting(selectors, &selectors->items[i], report);
	return true;
}

void selectors_clear(struct selectors *selectors)
{
	for (int i = 0; i < selectors->count; i++) {
		for (int j = 0; j < selectors->items[i].test_count; j++)
			free(selectors->items[i].tests[j].glob);
		free(selectors->items[i].tests);
	}
	free(selectors->items);
	*selectors = (struct selectors){ 0 };
}
