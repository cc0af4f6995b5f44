#include "config.h"

#include <fnmatch.h>
#include <string.h>

#include "match.h"

/* Makers pad names with spaces that nobody would think to type. */
static const char *squeeze(const char *text, char *out, size_t size)
{
	size_t length = 0;

	for (text += strspn(text, " "); *text && length + 1 < size; text++)
		if (*text != ' ' || (text[1] && text[1] != ' '))
			out[length++] = *text;
	out[length] = '\0';
	return out;
}

static bool glob_matches(const char *glob, const char *text)
{
	char glob_copy[2 * HARDWARE_TEXT_SIZE], text_copy[HARDWARE_TEXT_SIZE];

	glob = squeeze(glob, glob_copy, sizeof(glob_copy));
	text = squeeze(text, text_copy, sizeof(text_copy));
	/* A pasted name must match itself even if it has brackets. */
	return !strcasecmp(glob, text) || !fnmatch(glob, text, FNM_CASEFOLD);
}

static bool id_holds(const struct test *test, struct input_id id)
{
	return test->number == id.vendor &&
	       (test->product == ANY_PRODUCT || test->product == id.product);
}

/* Its place, by player slot, among the joysticks with one of these ids. */
static int place_among(const struct selector *selector,
		       const struct hardware *hardware)
{
	int place = 1;

	for (int i = 0; i < hardware->ahead_count; i++) {
		bool listed = false;

		for (int j = 0; j < selector->test_count; j++)
			listed |= selector->tests[j].key == TEST_ID &&
				  id_holds(&selector->tests[j],
					   hardware->ahead[i]);
		place += listed;
	}
	return place;
}

static bool test_holds(const struct test *test, const struct hardware *hardware,
		       int place)
{
	switch (test->key) {
	case TEST_ID:
		return id_holds(test, hardware->id);
	case TEST_NTH:
		return place == test->number;
	case TEST_NAME:
		return glob_matches(test->glob, hardware->name);
	case TEST_PHYS:
		return glob_matches(test->glob, hardware->phys);
	case TEST_UNIQ:
		return glob_matches(test->glob, hardware->uniq);
	case TEST_KIND:
		return hardware->kinds & test->number;
	case TEST_PLAYER:
		return hardware->player == test->number;
	default:
		return true;
	}
}

static bool own_tests_hold(const struct selector *selector,
			   const struct hardware *hardware)
{
	unsigned given = 0, held = 0;
	int place = place_among(selector, hardware);

	for (int i = 0; i < selector->test_count; i++) {
		const struct test *test = &selector->tests[i];

		given |= 1U << test->key;
		held |= (unsigned)test_holds(test, hardware, place)
			<< test->key;
	}
	return given && given == held;
}

void selectors_match(const struct selectors *selectors,
		     const struct hardware *hardware, bool *matches)
{
	for (int i = 0; i < selectors->count; i++)
		matches[i] = own_tests_hold(&selectors->items[i], hardware);
	/* What a `not` names has no `not`, so its answer is already final. */
	for (int i = 0; i < selectors->count; i++) {
		const struct selector *selector = &selectors->items[i];

		for (int j = 0; j < selector->test_count; j++)
			if (selector->tests[j].key == TEST_NOT &&
			    matches[selector->tests[j].number])
				matches[i] = false;
	}
}
