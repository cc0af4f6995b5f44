#include "config.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "protocol.h"
#include "text.h"

enum {
	MAX_HEADERS = 4096,
};

static const char *const section_types[] = {
	[SECTION_PAD] = "pad",
	[SECTION_DEVICE] = "device",
	[SECTION_DAEMON] = "daemon",
};

struct parser {
	struct text *text;
	struct report *report;
	struct place place;
	struct section *section; /* NULL under a broken header */
	struct section **last_section;
	int headers;
};

static char *trim(char *text)
{
	text += strspn(text, " ");

	char *end = text + strlen(text);
	while (end > text && end[-1] == ' ')
		*--end = '\0';
	return text;
}

static char *lower(char *text)
{
	for (char *c = text; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	return text;
}

/*
 * Web pages and Japanese input methods leave spaces that look like any other.
 */
static size_t space_length(const char *text)
{
	static const char *const spaces[] = { "\u00a0", "\u3000", "\ufeff" };

	if (!(*text & 0x80))
		return isspace((unsigned char)*text) ? 1 : 0;
	for (size_t i = 0; i < ARRAY_LENGTH(spaces); i++)
		if (!strncmp(text, spaces[i], strlen(spaces[i])))
			return strlen(spaces[i]);
	return 0;
}

/*
 * Cuts the comment and makes all white space plain. False if a quote is open.
 */
static bool clean(char *line)
{
	bool quoted = false, after_space = true;
	char *out = line;

	for (const char *in = line; *in;) {
		size_t space = quoted ? 0 : space_length(in);

		if (!quoted && after_space && (*in == ';' || *in == '#'))
			break;
		quoted ^= *in == '"';
		after_space = space;
		*out++ = space ? ' ' : *in;
		in += space ? space : 1;
	}
	*out = '\0';
	return !quoted;
}

bool text_check_name(const char *what, const char *name, struct place place,
		     struct report *report)
{
	size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");

	if (!*name)
		return report_error(report, place, "the %s needs a name", what);
	if (name[length] || *name == '-')
		return report_error(
			report, place,
			"'%.80s' cannot name a %s: use letters A to Z, digits, _ and, after the first, -",
			name, what);
	if (length >= NAME_SIZE)
		return report_error(
			report, place,
			"the %s's name is longer than the limit of %d letters",
			what, NAME_SIZE - 1);
	return true;
}

struct section *text_section(const struct text *text, enum section_type type,
			     const char *name)
{
	struct section *section = text->sections;

	while (section &&
	       (section->type != type || strcmp(section->name, name) != 0))
		section = section->next;
	return section;
}

static void open_section(struct parser *parser, enum section_type type,
			 const char *name)
{
	if ((parser->section = text_section(parser->text, type, name)))
		return;

	struct section *section = malloc(sizeof(*section));
	if (!section) {
		report_error(parser->report, parser->place, "out of memory");
		return;
	}
	*section = (struct section){ .type = type,
				     .name = name,
				     .place = parser->place,
				     .last_entry = &section->entries };
	*parser->last_section = parser->section = section;
	parser->last_section = &section->next;
}

static void parse_header(struct parser *parser, char *line)
{
	char *end = strchr(line, ']');

	parser->section = NULL;
	if (!end || end[1]) {
		report_error(
			parser->report, parser->place,
			end ? "text follows the ]; start a comment with a space and ;"
			    : "the section's ] is missing");
		return;
	}
	*end = '\0';

	char *rest = lower(trim(line + 1));
	struct nearest nearest = { .typed = strsep(&rest, " ") };
	const char *name = rest ? trim(rest) : "";

	for (size_t type = 0; type < ARRAY_LENGTH(section_types); type++) {
		nearest_offer(&nearest, section_types[type]);
		if (strcmp(nearest.typed, section_types[type]) != 0)
			continue;
		if (type == SECTION_DAEMON && *name)
			report_error(parser->report, parser->place,
				     "[daemon] takes no name");
		else if (type == SECTION_DAEMON ||
			 text_check_name(nearest.typed, name, parser->place,
					 parser->report))
			open_section(parser, type, name);
		return;
	}
	report_error(
		parser->report, parser->place,
		"unknown section '%.80s' (there are [pad NAME], [device NAME] and [daemon])%s",
		nearest.typed, nearest_hint(&nearest));
}

/* Quotes protect a device's own words. Elsewhere they mean nothing. */
static char *unquote(char *value, enum section_type type, const char *key)
{
	if (type == SECTION_DEVICE &&
	    (!strcmp(key, "name") || !strcmp(key, "phys") ||
	     !strcmp(key, "uniq")))
		return value;
	for (char *quote = value; (quote = strchr(quote, '"'));)
		*quote = ' ';
	return value;
}

static void parse_entry(struct parser *parser, char *line)
{
	char *key = strsep(&line, "=");

	if (!line) {
		report_error(parser->report, parser->place,
			     "expected KEY = VALUE, but '%.80s' has no =", key);
		return;
	}
	if (!parser->headers)
		report_error(
			parser->report, parser->place,
			"'%.80s' is in no section; put [pad NAME] above it",
			trim(key));
	if (!parser->section)
		return;

	struct entry *entry = malloc(sizeof(*entry));
	if (!entry) {
		report_error(parser->report, parser->place, "out of memory");
		return;
	}
	key = lower(trim(key));
	*entry = (struct entry){ .key = key,
				 .value = trim(unquote(
					 line, parser->section->type, key)),
				 .place = parser->place };
	*parser->section->last_entry = entry;
	parser->section->last_entry = &entry->next;
}

static char *next_line(char **cursor)
{
	char *line = *cursor, *end = line + strcspn(line, "\r\n");

	*cursor = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
	*end = '\0';
	return line;
}

static void parse_lines(struct parser *parser)
{
	char *cursor = parser->text->bytes;

	while (*cursor && !report_full(parser->report)) {
		char *line = next_line(&cursor);
		bool closed = clean(line);

		parser->place.line++;
		line = trim(line);
		if (*line == '[' && ++parser->headers > MAX_HEADERS) {
			report_error(parser->report, parser->place,
				     "more sections than the limit of %d",
				     MAX_HEADERS);
			return;
		}
		if (!closed)
			report_error(parser->report, parser->place,
				     "a double quote is not closed");
		else if (*line == '[')
			parse_header(parser, line);
		else if (*line)
			parse_entry(parser, line);
	}
}

static bool is_text(const char *bytes, size_t size, struct place place,
		    struct report *report)
{
	if (size > MAX_TEXT_SIZE)
		return report_error(report, place,
				    "larger than the limit of %d MiB",
				    MAX_TEXT_SIZE >> 20);

	const char *nul = memchr(bytes, '\0', size);
	if (!nul)
		return true;
	for (place.line = 1; bytes < nul; bytes++)
		place.line += *bytes == '\n';
	return report_error(
		report, place,
		"a NUL byte: this is UTF-16 or not text; save it as UTF-8");
}

struct text *text_parse(const char *file, const char *bytes, size_t size,
			struct report *report)
{
	struct place whole = { .file = file };

	if (!is_text(bytes, size, whole, report))
		return NULL;

	struct text *text = malloc(sizeof(*text));
	if (text)
		*text = (struct text){ .references = 1,
				       .file = strdup(file),
				       .bytes = strndup(bytes, size) };
	if (!text || !text->file || !text->bytes) {
		report_error(report, whole, "out of memory");
		text_unref(text);
		return NULL;
	}
	parse_lines(&(struct parser){ .text = text,
				      .report = report,
				      .place.file = text->file,
				      .last_section = &text->sections });
	return text;
}

struct text *text_ref(struct text *text)
{
	text->references++;
	return text;
}

void text_unref(struct text *text)
{
	if (!text || --text->references)
		return;
	for (struct section *section; (section = text->sections);) {
		for (struct entry *entry; (entry = section->entries);) {
			section->entries = entry->next;
			free(entry);
		}
		text->sections = section->next;
		free(section);
	}
	free(text->file);
	free(text->bytes);
	free(text);
}

bool text_next_item(const char **cursor, char *item, size_t size)
{
	const char *in = *cursor + strspn(*cursor, ", ");
	size_t length = 0;

	if (!*in)
		return false;
	for (bool quoted = false; *in && (quoted || *in != ','); in++) {
		if (*in == '"')
			quoted = !quoted;
		else if (length + 1 < size)
			item[length++] = *in;
	}
	while (length && item[length - 1] == ' ')
		length--;
	item[length] = '\0';
	*cursor = in;
	return true;
}
