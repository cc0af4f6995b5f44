#include "config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"
#include "selector.h"
#include "words.h"

static const char *const suffixes[SUFFIX_COUNT] = {
	"",	     "cw",	 "ccw",	  "left", "right", "up",
	"down",	     "x",	 "y",	  "axis", "spin",  "debounce",
	"threshold", "deadzone", "scale", "rest", "socd",  "off",
};

int suffix_parse(const char *word, struct place place, struct report *report)
{
	int index = word_choose("suffix", word, suffixes + 1, SUFFIX_COUNT - 1,
				place, report);

	return index < 0 ? -1 : index + 1;
}

enum vpad_kind suffix_kind(enum suffix suffix)
{
	switch (suffix) {
	case SUFFIX_NONE:
		return VPAD_KIND_BUTTON;
	case SUFFIX_CW:
	case SUFFIX_CCW:
	case SUFFIX_SPIN:
		return VPAD_KIND_SCRATCH;
	case SUFFIX_AXIS:
		return VPAD_KIND_AXIS;
	default:
		return VPAD_KIND_STICK;
	}
}

bool option_suits(enum suffix suffix, enum vpad_kind kind)
{
	switch (suffix) {
	case SUFFIX_DEBOUNCE:
	case SUFFIX_THRESHOLD:
		return kind != VPAD_KIND_AXIS;
	case SUFFIX_DEADZONE:
		return kind == VPAD_KIND_STICK || kind == VPAD_KIND_AXIS;
	case SUFFIX_SCALE:
		return kind != VPAD_KIND_BUTTON;
	case SUFFIX_SOCD:
		return kind == VPAD_KIND_STICK;
	default:
		return true;
	}
}

struct options options_default(enum vpad_kind kind)
{
	return (struct options){
		.debounce = 5 * NS_PER_MS,
		.threshold = 0.5,
		.deadzone = kind == VPAD_KIND_STICK ? 0.2 : 0,
		.scale = 1,
	};
}

/* A decimal number; returns its unit, or NULL. */
static const char *parse_number(const char *text, double *number)
{
	char *unit;

	*number = strtod(text, &unit);
	if (unit == text || !isfinite(*number))
		return NULL;
	return unit + strspn(unit, " ");
}

/* "50%" or "0.5". */
static bool parse_fraction(const char *text, double *fraction)
{
	const char *unit = parse_number(text, fraction);

	if (unit && !strcmp(unit, "%")) {
		*fraction /= 100;
		return true;
	}
	return unit && !*unit;
}

static bool parse_debounce(const char *text, int64_t *ns)
{
	static const char *const units[] = { "us", "ms", "s" };
	static const double lengths[] = { NS_PER_US, NS_PER_MS, NS_PER_SECOND };
	double number;
	const char *unit = parse_number(text, &number);

	if (!unit)
		return false;

	int index = word_index(unit, units, ARRAY_LENGTH(units));
	if (index < 0 && (*unit || number != 0))
		return false;
	number *= index < 0 ? 0 : lengths[index];
	if (number < 0 || number > NS_PER_SECOND)
		return false;
	*ns = llround(number);
	return true;
}

static bool parse_rest(const char *text, struct options *options)
{
	static const char *const words[] = { "min", "max", "centre", "center" };
	static const double fractions[] = { 0, 1, 0.5, 0.5 };
	int word = word_index(text, words, ARRAY_LENGTH(words));

	options->rest_form = REST_FRACTION;
	if (word >= 0) {
		options->rest = fractions[word];
		return true;
	}
	if (!parse_fraction(text, &options->rest))
		return false;
	if (strchr(text, '%'))
		return options->rest >= 0 && options->rest <= 1;
	options->rest_form = REST_VALUE;
	return options->rest == floor(options->rest);
}

static bool parse_socd(const char *text, enum socd *socd, struct place place,
		       struct report *report)
{
	static const char *const modes[] = { "neutral", "last", "first", "up" };
	int mode = word_choose("SOCD mode", text, modes, ARRAY_LENGTH(modes),
			       place, report);

	if (mode >= 0)
		*socd = mode;
	return mode >= 0;
}

static bool parse_off(const char *text, unsigned *off, struct place place,
		      struct report *report)
{
	for (char word[96]; text_next_item(&text, word, sizeof(word));) {
		unsigned kind = selector_parse_kind(word, place, report);

		if (!kind)
			return false;
		*off |= kind;
	}
	return true;
}

bool option_parse(struct options *options, enum suffix suffix,
		  const char *value, struct place place, struct report *report)
{
	const char *expected;
	bool valid;

	switch (suffix) {
	case SUFFIX_DEBOUNCE:
		expected = "a time from 0 to 1s with its unit, such as 5ms";
		valid = parse_debounce(value, &options->debounce);
		break;
	case SUFFIX_THRESHOLD:
		expected = "more than 0% and at most 100%";
		valid = parse_fraction(value, &options->threshold) &&
			options->threshold > 1e-6 && options->threshold <= 1;
		break;
	case SUFFIX_DEADZONE:
		expected = "from 0% to 99%";
		valid = parse_fraction(value, &options->deadzone) &&
			options->deadzone >= 0 && options->deadzone <= 0.99;
		break;
	case SUFFIX_SCALE:
		expected = "a factor such as 1.5 or 150%, up to a million";
		valid = parse_fraction(value, &options->scale) &&
			fabs(options->scale) <= 1e6;
		break;
	case SUFFIX_REST:
		expected =
			"min, centre, max, a percentage or a whole value of the axis";
		valid = parse_rest(value, options);
		break;
	case SUFFIX_SOCD:
		return parse_socd(value, &options->socd, place, report);
	default:
		return parse_off(value, &options->off, place, report);
	}
	return valid ||
	       report_error(report, place, ".%s must be %s, not '%.80s'",
			    suffixes[suffix], expected, value);
}
