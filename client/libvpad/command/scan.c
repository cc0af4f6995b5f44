#include "config.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "failure.h"
#include "notation.h"

#define DIGITS "0123456789"
#define LONGEST_NS (60 * NS_PER_SECOND)

int fail_at(int offset, const char *format, ...)
{
	char cause[256];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	return fail(EINVAL, "column %d: %s", offset + 1, cause);
}

char scan_peek(struct scanner *scanner)
{
	scanner->at += strspn(scanner->text + scanner->at, " \t\r\n");
	return scanner->text[scanner->at];
}

bool scan_accept(struct scanner *scanner, char wanted)
{
	int before = scanner->at;
	bool found = scan_peek(scanner) == wanted;

	/* White space after a step is no part of it. */
	scanner->at = found ? scanner->at + 1 : before;
	return found;
}

int scan_unexpected(struct scanner *scanner, const char *wanted)
{
	unsigned char found = scan_peek(scanner);

	if (!found)
		return fail_at(scanner->at, "expected %s, but the text ends",
			       wanted);
	if (found < ' ' || found > '~')
		return fail_at(scanner->at, "expected %s, in plain ASCII",
			       wanted);
	return fail_at(scanner->at, "expected %s, not '%c'", wanted, found);
}

int scan_expect(struct scanner *scanner, char wanted)
{
	const char quoted[] = { '\'', wanted, '\'', '\0' };

	return scan_accept(scanner, wanted) ? 0
					    : scan_unexpected(scanner, quoted);
}

int count_letters(const char *text)
{
	return strspn(text, "abcdefghijklmnopqrstuvwxyz"
			    "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
}

int scan_word(struct scanner *scanner, char word[MAX_NAME + 1])
{
	scan_peek(scanner);

	int length = count_letters(scanner->text + scanner->at);

	if (!length)
		return scan_unexpected(scanner, "a name");
	if (length > MAX_NAME)
		return fail_at(scanner->at, "a name has at most %d letters",
			       MAX_NAME);
	memcpy(word, scanner->text + scanner->at, length);
	word[length] = '\0';
	scanner->at += length;
	return 0;
}

int scan_number(struct scanner *scanner, int least, int most, int64_t *number)
{
	scan_peek(scanner);

	const char *start = scanner->text + scanner->at;
	char *end;

	*number = strtol(start, &end, 10);
	if (end == start)
		return scan_unexpected(scanner, "a number");
	if (*number < least || *number > most)
		return fail_at(scanner->at, "the number must be from %d to %d",
			       least, most);
	scanner->at += end - start;
	return 0;
}

/* Not strtod(), whose decimal point follows the game's locale. */
static int scan_thousandths(struct scanner *scanner, int64_t *thousandths)
{
	int error = scan_number(scanner, 0, 1000000, thousandths);

	*thousandths = error ? 0 : *thousandths * 1000;
	if (error || scanner->text[scanner->at] != '.')
		return error;

	const char *decimals = scanner->text + scanner->at + 1;
	int count = strspn(decimals, DIGITS);

	for (int i = 0, worth = 100; i < count; i++, worth /= 10)
		*thousandths += (decimals[i] - '0') * worth;
	scanner->at += 1 + count;
	return 0;
}

static int64_t unit_us(const char *unit, bool least)
{
	if (!strcasecmp(unit, "f"))
		return FRAME_NS / NS_PER_US - least;
	if (!strcasecmp(unit, "ms"))
		return 1000;
	return strcasecmp(unit, "s") ? 0 : 1000000;
}

int scan_time(struct scanner *scanner, bool least, int64_t *time_ns)
{
	char first = scan_peek(scanner), unit[MAX_NAME + 1];
	int start = scanner->at;
	int64_t thousandths;

	if (first < '0' || first > '9')
		return scan_unexpected(scanner, "a time such as 8f or 150ms");

	int error = scan_thousandths(scanner, &thousandths);
	int end = scanner->at;

	if (error)
		return error;
	if (scan_word(scanner, unit) || !unit_us(unit, least))
		return fail_at(end, "a time needs its unit: f, ms or s");
	*time_ns = thousandths * unit_us(unit, least) / 1000 * NS_PER_US;
	if (*time_ns > LONGEST_NS)
		return fail_at(start, "a time is at most 60s");
	if (least && !*time_ns)
		return fail_at(start, "a hold or charge must take some time");
	return 0;
}
