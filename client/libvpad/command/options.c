#include "config.h"

#include <stddef.h>
#include <strings.h>

#include "common/nearest.h"
#include "notation.h"

const char default_options[] =
	"step=11f sequence=20f dash=8f turn=32f charge=45f grace=10f hold=30f "
	"chord=2f early=8ms buffer=5f";

enum option_type {
	OPTION_WINDOW,
	OPTION_LEAST_TIME,
	OPTION_NUMBER,
	OPTION_SWITCH,
};

static const struct option {
	const char *name;
	size_t offset;
	enum option_type type;
} known[] = {
#define OPTION(name, type)                                                     \
	{                                                                      \
#name, offsetof(struct options, name), type                    \
	}
	OPTION(step, OPTION_WINDOW),	 OPTION(sequence, OPTION_WINDOW),
	OPTION(dash, OPTION_WINDOW),	 OPTION(turn, OPTION_WINDOW),
	OPTION(grace, OPTION_WINDOW),	 OPTION(chord, OPTION_WINDOW),
	OPTION(early, OPTION_WINDOW),	 OPTION(total, OPTION_WINDOW),
	OPTION(buffer, OPTION_WINDOW),	 OPTION(charge, OPTION_LEAST_TIME),
	OPTION(hold, OPTION_LEAST_TIME), OPTION(priority, OPTION_NUMBER),
	OPTION(strict, OPTION_SWITCH),	 OPTION(negative, OPTION_SWITCH),
	OPTION(kara, OPTION_SWITCH),
};

static int read_value(struct scanner *scanner, enum option_type type,
		      int64_t *value)
{
	if (!scan_accept(scanner, '=')) {
		*value = 1;
		return type == OPTION_SWITCH ? 0 : scan_expect(scanner, '=');
	}
	if (type == OPTION_SWITCH)
		return scan_number(scanner, 0, 1, value);
	if (type == OPTION_NUMBER)
		return scan_number(scanner, -1000000, 1000000, value);
	return scan_time(scanner, type == OPTION_LEAST_TIME, value);
}

static int read_option(struct scanner *scanner, struct options *options)
{
	char name[MAX_NAME + 1];
	struct nearest nearest = { .typed = name };
	int start = scanner->at;
	int error = scan_word(scanner, name);

	if (error)
		return error;
	for (size_t i = 0; i < ARRAY_LENGTH(known); i++) {
		void *value = (char *)options + known[i].offset;

		if (!strcasecmp(name, known[i].name))
			return read_value(scanner, known[i].type, value);
		nearest_offer(&nearest, known[i].name);
	}
	return fail_at(start, "there is no option %s%s", name,
		       nearest_hint(&nearest));
}

int options_read(struct scanner *scanner, struct options *options)
{
	int error = 0;

	while (!error && scan_peek(scanner))
		if (!scan_accept(scanner, ',') && !scan_accept(scanner, ';'))
			error = read_option(scanner, options);
	return error;
}
