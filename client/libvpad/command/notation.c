#include "config.h"

#include <string.h>
#include <strings.h>

#include "common/nearest.h"
#include "notation.h"

struct parser {
	struct scanner *scanner;
	const struct names *names;
	const struct options *options;
};

static bool at_digit(struct scanner *scanner)
{
	char next = scan_peek(scanner);

	return next >= '0' && next <= '9';
}

static bool accept_text(struct scanner *scanner, const char *text)
{
	const char *here = scanner->text + scanner->at;
	int length = strlen(text);

	if (strncasecmp(here, text, length) != 0 ||
	    count_letters(here) != count_letters(text))
		return false;
	scanner->at += length;
	return true;
}

static uint32_t find_buttons(const struct names *names, const char *text,
			     size_t length)
{
	for (int i = 0; i < names->count; i++)
		if (strlen(names->all[i].text) == length &&
		    !strncasecmp(names->all[i].text, text, length))
			return names->all[i].buttons;
	return 0;
}

static int unknown_button(const struct names *names, const char *word,
			  int offset)
{
	struct nearest nearest = { .typed = word };
	int length = strlen(word);

	/* "PP" is a chord in some games' notation and a sequence in others'. */
	for (int cut = 1; cut < length; cut++)
		if (find_buttons(names, word, cut) &&
		    find_buttons(names, word + cut, length - cut))
			return fail_at(
				offset,
				"write %.*s+%s for a chord, or %.*s,%s for one after the other",
				cut, word, word + cut, cut, word, word + cut);
	for (int i = 0; i < names->count; i++)
		nearest_offer(&nearest, names->all[i].text);
	return fail_at(offset, "no button is called %s%s", word,
		       nearest_hint(&nearest));
}

/* P or P/K */
static int read_buttons(const struct parser *parser, uint32_t *buttons)
{
	do {
		char word[MAX_NAME + 1];
		int error = scan_word(parser->scanner, word);

		if (error)
			return error;

		int length = strlen(word);
		uint32_t named = find_buttons(parser->names, word, length);

		if (!named)
			return unknown_button(parser->names, word,
					      parser->scanner->at - length);
		*buttons |= named;
	} while (scan_accept(parser->scanner, '/'));
	return 0;
}

static int read_chord(const struct parser *parser, struct step *step)
{
	do {
		if (step->member_count == MAX_CHORD)
			return fail_at(parser->scanner->at,
				       "a chord has at most %d buttons",
				       MAX_CHORD);

		uint32_t *member = &step->members[step->member_count++];
		int error = read_buttons(parser, member);

		if (error)
			return error;
		step->buttons |= *member;
	} while (scan_accept(parser->scanner, '+'));
	if (!chord_is_met(step, step->buttons))
		return fail_at(step->offset,
			       "the chord needs one button twice");
	if (step->member_count > 1)
		step->spread_ns = parser->options->chord;
	return 0;
}

static int read_direction(struct scanner *scanner, uint16_t *directions)
{
	if (!at_digit(scanner) || scan_peek(scanner) == '0')
		return scan_unexpected(scanner, "a direction from 1 to 9");
	*directions |= DIRECTION(scanner->text[scanner->at++] - '0');
	return 0;
}

/* 2 or 1/2/3 */
static int read_directions(struct scanner *scanner, uint16_t *directions)
{
	int error;

	do
		error = read_direction(scanner, directions);
	while (!error && scan_accept(scanner, '/'));
	return error;
}

static int read_stick(struct scanner *scanner, struct step *step)
{
	int error = read_directions(scanner, &step->directions);

	step->kinds = KIND(INPUT_ENTER);
	if (error || !scan_accept(scanner, '&'))
		return error;
	step->kinds = KIND(INPUT_TWIN);
	return read_directions(scanner, &step->seconds);
}

static int read_charge(struct scanner *scanner, struct step *step)
{
	int error = read_direction(scanner, &step->directions);

	if (error)
		return error;
	for (int axis = 0; axis < AXIS_COUNT; axis++)
		if (direction_along(__builtin_ctz(step->directions), axis))
			step->axes |= 1 << axis;
	step->kinds = KIND(INPUT_CHARGED);
	return step->axes ? 0 : fail_at(scanner->at - 1, "5 cannot be charged");
}

/* [4], [P] or [P:1s]. Without a time it is left at 0, for shape.c to fill. */
static int read_hold(const struct parser *parser, struct step *step)
{
	struct scanner *scanner = parser->scanner;
	int64_t time_ns = 0;

	step->kinds = KIND(INPUT_HELD);

	int error = at_digit(scanner) ? read_charge(scanner, step)
				      : read_buttons(parser, &step->buttons);

	if (!error && scan_accept(scanner, ':'))
		error = scan_time(scanner, true, &time_ns);
	*(step->axes ? &step->charge_us : &step->hold_us) = time_ns / NS_PER_US;
	return error ? error : scan_expect(scanner, ']');
}

static int read_release(const struct parser *parser, struct step *step)
{
	int error = read_chord(parser, step);

	step->kinds = KIND(INPUT_RELEASE);
	return error ? error : scan_expect(parser->scanner, '[');
}

/* As in every current game, the last quarter of a turn may be left out. */
static int make_turn(const struct parser *parser, struct step *step, int laps)
{
	step->kinds = KIND(INPUT_ENTER);
	step->directions = ANY_DIRECTION & ~DIRECTION(NEUTRAL);
	step->notches =
		laps * NOTCHES_PER_LAP - (step->flags & STEP_EXACT ? 0 : 2);
	step->spread_ns = laps * parser->options->turn;
	return 0;
}

static int read_input(const struct parser *parser, struct step *step)
{
	struct scanner *scanner = parser->scanner;

	scan_peek(scanner);
	if (accept_text(scanner, "360"))
		return make_turn(parser, step, 1);
	if (accept_text(scanner, "720"))
		return make_turn(parser, step, 2);
	if (at_digit(scanner))
		return read_stick(scanner, step);
	if (scan_accept(scanner, '['))
		return read_hold(parser, step);
	if (scan_accept(scanner, ']'))
		return read_release(parser, step);
	if (!count_letters(scanner->text + scanner->at))
		return scan_unexpected(scanner, "a direction or a button");
	if (accept_text(scanner, FLICK_WORD)) {
		step->kinds = KIND(INPUT_FLICK);
		return 0;
	}
	step->kinds = KIND(INPUT_PRESS);
	return read_chord(parser, step);
}

static int read_suffixes(struct scanner *scanner, struct step *step)
{
	int64_t repeats = 1;
	int error = 0;

	if (scan_accept(scanner, '?'))
		step->flags |= STEP_OPTIONAL;
	else if (step->kinds & ~(KIND(INPUT_HELD) | KIND(INPUT_CHARGED)) &&
		 scan_accept(scanner, '*'))
		error = scan_number(scanner, 1, MAX_STEPS, &repeats);
	step->repeats = repeats;
	if (error || !scan_accept(scanner, '{'))
		return error;
	error = scan_time(scanner, false, &step->window_ns);
	return error ? error : scan_expect(scanner, '}');
}

static int read_step(const struct parser *parser, struct step *step, bool comma)
{
	struct scanner *scanner = parser->scanner;

	scan_peek(scanner);
	*step = (struct step){
		.offset = scanner->at,
		.window_ns = UNSET,
		.flags = comma ? STEP_COMMA : 0,
	};
	if (scan_accept(scanner, '!') || parser->options->strict)
		step->flags |= STEP_STRICT | STEP_EXACT;

	int error = read_input(parser, step);

	if (!error)
		error = read_suffixes(scanner, step);
	step->length = scanner->at - step->offset;
	return error;
}

/* "236+P" is another way to write "236P". */
static int read_plus(struct scanner *scanner, const struct step *before)
{
	if (before->buttons || !scan_accept(scanner, '+'))
		return 0;
	return at_digit(scanner) || strchr(">;,", scan_peek(scanner))
		       ? scan_unexpected(scanner, "a button")
		       : 0;
}

int notation_read(struct scanner *scanner, const struct names *names,
		  const struct options *options, struct link *link)
{
	const struct parser parser = { scanner, names, options };
	bool comma = false;

	do {
		if (link->step_count == MAX_STEPS)
			return too_many_steps(scanner->at);

		struct step *step = &link->steps[link->step_count++];
		int error = read_step(&parser, step, comma);

		if (!error)
			error = read_plus(scanner, step);
		if (error)
			return error;
		comma = scan_accept(scanner, ',');
	} while (comma || !strchr(">;", scan_peek(scanner)));
	return 0;
}
