/* Splits a chart into commands, and reads the headers among them. */
#include "config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "beat/chart/branches.h"
#include "beat/chart/source.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define WIDE_SPACE "\xe3\x80\x80"
#define WIDE_HASH "\xef\xbc\x83"
#define NO_BREAK_SPACE "\xc2\xa0"

struct command {
	char *text; /* after the '#' */
	unsigned line;
};

/* What follows the prefix, in either letter case, or NULL. */
static char *after(char *text, const char *prefix)
{
	for (; *prefix; prefix++, text++)
		if (*text != *prefix &&
		    (*text < 'a' || *text > 'z' || *text - 0x20 != *prefix))
			return NULL;
	return text;
}

static char *skip_space(char *text)
{
	for (char *rest = text; rest;) {
		text = rest;
		if (*text == ' ' || *text == '\t')
			rest = text + 1;
		else if (!(rest = after(text, WIDE_SPACE)) &&
			 !(rest = after(text, NO_BREAK_SPACE)))
			rest = after(text, BYTE_ORDER_MARK);
	}
	return text;
}

/* What follows a command's name and a separator; NULL if the name goes on. */
static char *value_at(char *text)
{
	if (!text)
		return NULL;

	char *value = skip_space(text + (*text == ':'));
	return value > text || !*text ? value : NULL;
}

void warn_of_line(struct source *source, const char *what)
{
	if (!*source->chart->warning.text)
		fail(&source->chart->warning, "line %u: %s", source->line,
		     what);
}

/* Leaves the number as it is if the text is empty or wrong. */
static bool read_number(struct source *source, char *text, double *number)
{
	char *end, *comma = strchr(text, ',');

	/* Editors write numbers in their user's locale. */
	if (comma)
		*comma = '.';

	double value = strtod(text, &end);
	if (end > text && isfinite(value)) {
		*number = value;
		return true;
	}
	if (*text)
		warn_of_line(source, "a number is expected");
	return false;
}

static void read_positive(struct source *source, char *text, double *number)
{
	double value;

	if (!read_number(source, text, &value))
		return;
	if (value > 0)
		*number = value;
	else
		warn_of_line(source, "the number must be above 0");
}

static bool read_text_header(struct chart *chart, char *line)
{
	const struct {
		const char *name;
		char **field;
	} headers[] = {
		{ "TITLE", &chart->title },
		{ "SUBTITLE", &chart->subtitle },
		{ "ARTIST", &chart->artist },
		{ "SUBARTIST", &chart->subartist },
		{ "GENRE", &chart->genre },
		{ "GENLE", &chart->genre },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(headers); i++) {
		const char *value = value_at(after(line, headers[i].name));

		if (value) {
			free(*headers[i].field);
			*headers[i].field = make_printable(copy_text(value));
			return true;
		}
	}
	return false;
}

static bool read_integer_header(struct source *source, char *line)
{
	const struct {
		const char *name;
		int *field;
		long maximum;
	} headers[] = {
		{ "PLAYLEVEL", &source->chart->level, 9999 },
		{ "DIFFICULTY", &source->chart->difficulty,
		  DIFFICULTY_COUNT - 1 },
		{ "RANK", &source->chart->rank, 4 },
		{ "LNTYPE", &source->long_type, 2 },
		{ "BASE", &source->base, 62 },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(headers); i++) {
		char *value = value_at(after(line, headers[i].name)), *end;

		if (!value)
			continue;

		long number = strtol(value, &end, 10);
		if (end > value && number >= 0 && number <= headers[i].maximum)
			*headers[i].field = (int)number;
		return true;
	}
	return false;
}

/* Reads a header that involves no id. */
static bool read_header(struct source *source, char *line)
{
	char *value;

	if ((value = value_at(after(line, "BPM"))))
		read_positive(source, value, &source->bpm);
	else if ((value = value_at(after(line, "TOTAL"))))
		read_positive(source, value, &source->chart->total);
	else if ((value = value_at(after(line, "VOLWAV"))))
		read_positive(source, value, &source->chart->volume);
	else
		return read_text_header(source->chart, line) ||
		       read_integer_header(source, line);
	return true;
}

/* The value of "NAMExx value", or NULL. */
static char *definition(const struct source *source, char *line,
			const char *name, int *id)
{
	char *rest = after(line, name);

	if (!rest || (*id = read_id(source, rest)) < 0)
		return NULL;
	return value_at(rest + 2);
}

static void read_definition(struct source *source, char *line)
{
	char *value;
	int id;

	if ((value = definition(source, line, "WAV", &id)))
		source->sounds[id] = *value ? value : NULL;
	else if ((value = definition(source, line, "BPM", &id)) ||
		 (value = definition(source, line, "EXBPM", &id)))
		read_positive(source, value, &source->bpms[id]);
	else if ((value = definition(source, line, "STOP", &id)))
		read_number(source, value, &source->stops[id]);
	else if ((value = definition(source, line, "SCROLL", &id)))
		source->has_scroll[id] =
			read_number(source, value, &source->scrolls[id]);
	else if ((value = value_at(after(line, "LNOBJ"))) &&
		 (id = read_id(source, value)) > 0)
		source->ends_long[id] = true;
}

static bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* "mmmCC:data". False if there are too many objects. */
static bool read_measure_line(struct source *source, char *line)
{
	char *data = NULL;

	if (is_digit(line[1]) && is_digit(line[2]) && line[3] && line[4])
		data = value_at(line + 5);
	if (!data) {
		warn_of_line(source, "expected #mmmCC:data");
		return true;
	}
	data = skip_space(data + (*data == ':'));

	unsigned measure =
		100 * (line[0] - '0') + 10 * (line[1] - '0') + (line[2] - '0');
	if (line[3] != '0' || line[4] != '2')
		return read_objects(source, measure, line + 3, data);
	read_positive(source, data, &source->measure_lengths[measure]);
	return true;
}

/* Ends the line with a NUL and moves past it. Returns its command, or NULL. */
static char *take_line(char **cursor)
{
	char *start = *cursor, *end = start + strcspn(start, "\r\n");

	*cursor = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
	while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
		end--;
	*end = '\0';
	start = skip_space(start);
	return *start == '#' ? start + 1 : after(start, WIDE_HASH);
}

/* Measure lines, #WAV and #BMP are nearly all of a chart. */
static bool is_bulk(char *command)
{
	return is_digit(*command) || after(command, "WAV") ||
	       after(command, "BMP");
}

/* Ids mean nothing until #BASE is known, so their lines are read last. */
static bool read_deferred(struct source *source, const struct command *commands,
			  size_t count)
{
	for (size_t i = 0; i < count; i++) {
		source->line = commands[i].line;
		if (!is_digit(*commands[i].text))
			read_definition(source, commands[i].text);
		else if (!read_measure_line(source, commands[i].text))
			return false;
	}
	return true;
}

bool read_lines(struct source *source, char *text, size_t size,
		const struct chart_request *request, struct problem *problem)
{
	struct branches branches = { .request = request,
				     .drawn = &source->chart->draws };
	struct command *deferred = NULL;
	size_t count = 0;
	bool has_header = false;

	for (char *cursor = text; cursor < text + size && !branches.too_deep;) {
		char *command = take_line(&cursor);
		bool bulk = command && is_bulk(command);

		source->line++;
		if (!command ||
		    (!bulk && branches_follow(&branches, command)) ||
		    branches.skipping)
			continue;
		if (!bulk && read_header(source, command))
			has_header = true;
		else if (bulk || read_id(source, command) >= 0)
			APPEND(deferred, count,
			       (struct command){ command, source->line });
	}

	bool fits = branches.too_deep || read_deferred(source, deferred, count);
	free(deferred);
	if (branches.too_deep)
		return fail(problem, "line %u: more than %d blocks are open",
			    source->line, CHART_MAX_NESTING);
	if (!fits)
		return fail(problem, "the chart has more than %d objects",
			    CHART_MAX_OBJECTS);
	if (!has_header && !source->object_count)
		return fail(
			problem,
			"this is not a BMS chart in UTF-8, CP932 or EUC-KR");
	return true;
}
