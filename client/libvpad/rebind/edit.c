#include "config.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/macros.h"
#include "edit.h"

/*
 *     key1 = KEY_Z   ; a comment\r\n
 * ^   ^           ^  ^          ^   ^
 * |   text      text_end        end next
 * start              comment
 */
struct line {
	const char *start, *text, *text_end, *comment, *end, *next;
};

/* The same spaces as vpad.conf(5) allows. */
static size_t space_at(const char *text)
{
	static const char *const spaces[] = { " ",	"\t",	  "\v",	   "\f",
					      "\u00a0", "\u3000", "\ufeff" };

	for (size_t i = 0; i < ARRAY_LENGTH(spaces); i++)
		if (*text == *spaces[i] &&
		    !strncmp(text, spaces[i], strlen(spaces[i])))
			return strlen(spaces[i]);
	return 0;
}

static const char *skip_spaces(const char *text)
{
	for (size_t length; (length = space_at(text));)
		text += length;
	return text;
}

static struct line read_line(const char *start)
{
	const char *end = start + strcspn(start, "\r\n");
	const char *at = skip_spaces(start);
	struct line line = { start, at, at, NULL, end, end };

	for (bool quoted = false; at < end;) {
		if (!quoted && (at == line.text || at > line.text_end) &&
		    (*at == ';' || *at == '#'))
			break;
		quoted ^= *at == '"';
		line.text_end = ++at;
		at = skip_spaces(at);
	}
	line.comment = at;
	line.next += !strncmp(end, "\r\n", 2) ? 2 : *end != '\0';
	return line;
}

/* What follows the lower-case word and any spaces, or NULL. Accepts NULL. */
static const char *after(const char *text, const char *word)
{
	if (!text)
		return NULL;
	/* Not strncasecmp(), which follows the game's locale. */
	for (; *word; word++, text++)
		if (*text != *word &&
		    !(*text >= 'A' && *text <= 'Z' && (*text | ' ') == *word))
			return NULL;
	return skip_spaces(text);
}

static bool is_inside(const struct line *line, const struct edit *edit,
		      bool was_inside)
{
	if (*line->text != '[')
		return was_inside;
	return after(
		after(after(after(line->text, "["), edit->type), edit->name),
		"]");
}

static void put(FILE *out, const char *from, const char *to)
{
	fwrite(from, 1, to - from, out);
}

static void replace_value(FILE *out, const struct line *line, const char *old,
			  const char *value)
{
	const char *kept = old < line->text_end ? old : line->text_end;

	put(out, line->start, kept);
	fprintf(out, "%s%s", kept[-1] == '=' && *value ? " " : "", value);
	put(out, line->text_end, line->next);
}

static void remove_entry(FILE *out, const struct line *line)
{
	if (line->comment == line->end)
		return;
	put(out, line->start, line->text);
	put(out, line->comment, line->next);
}

/*
 * Copies the text with the key's first line changed and its others removed.
 * Returns whether the edit is done.
 */
static bool change_lines(FILE *out, const char *text, const struct edit *edit)
{
	bool inside = false, done = !edit->value;

	for (struct line line; *text; text = line.next) {
		line = read_line(text);
		inside = is_inside(&line, edit, inside);

		const char *old =
			inside ? after(after(line.text, edit->key), "=") : NULL;
		if (!old)
			put(out, line.start, line.next);
		else if (done)
			remove_entry(out, &line);
		else
			replace_value(out, &line, old, edit->value);
		done |= old != NULL;
	}
	return done;
}

/* Just past the section's last line that is no comment; NULL with none. */
static const char *section_end(const char *text, const struct edit *edit)
{
	const char *end = NULL;
	bool inside = false;

	for (struct line line; *text; text = line.next) {
		line = read_line(text);
		inside = is_inside(&line, edit, inside);
		if (inside && line.text < line.text_end)
			end = line.next;
	}
	return end;
}

static void add_line(FILE *out, const char *text, const struct edit *edit)
{
	struct line first = read_line(text);
	const char *newline = first.next - first.end == 2 ? "\r\n"
			      : *first.end == '\r'	  ? "\r"
							  : "\n";
	const char *end = section_end(text, edit);
	const char *place = end ? end : text + strlen(text);

	put(out, text, place);
	if (place > text && !strchr("\r\n", place[-1]))
		fputs(newline, out);
	if (!end)
		fprintf(out, "%s[%s %s]%s%s", *text ? newline : "", edit->type,
			edit->name,
			*edit->key ? "" : " ; described in an earlier file",
			newline);
	if (*edit->key)
		fprintf(out, "%s =%s%s%s", edit->key, *edit->value ? " " : "",
			edit->value, newline);
	fputs(place, out);
}

int edit_apply(struct bytes *text, const struct edit *edit)
{
	const char *old = text->data ? text->data : "";
	struct bytes edited = { 0 };

	if (!*edit->key && section_end(old, edit))
		return 0;

	FILE *out = open_memstream(&edited.data, &edited.size);
	if (!out)
		return -ENOMEM;
	if (!change_lines(out, old, edit)) {
		rewind(out);
		add_line(out, old, edit);
	}
	if (ferror(out) | fclose(out)) {
		free(edited.data);
		return -ENOMEM;
	}
	free(text->data);
	*text = edited;
	return 0;
}
