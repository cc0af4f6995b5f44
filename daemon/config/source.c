#include "config.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "gamepads.h"
#include "source.h"

enum {
	MAX_BUTTON_NUMBER = 128,
};

static const struct {
	uint16_t type, last_code;
	const char *prefix; /* for a code with no name */
} types[] = {
	{ EV_KEY, KEY_MAX, "KEY_" },
	{ EV_ABS, ABS_MAX, "ABS_" },
	{ EV_REL, REL_MAX, "REL_" },
};

static bool parse_number(const char *text, const char *prefix, int base,
			 long *number)
{
	size_t length = strlen(prefix);
	char *end;

	if (strncasecmp(text, prefix, length) != 0 ||
	    !isdigit((unsigned char)text[length]))
		return false;
	*number = strtol(text + length, &end, base);
	return !*end;
}

static bool parse_evdev(struct source *source, const char *name)
{
	for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
		long code = libevdev_event_code_from_name(types[i].type, name);

		if (code < 0 && strstr(name, "_0X") &&
		    !parse_number(name, types[i].prefix, 16, &code))
			continue;
		if (code >= 0 && code <= types[i].last_code) {
			source->type = types[i].type;
			source->code = (uint16_t)code;
			return true;
		}
	}
	return false;
}

static const char *hint(const char *typed)
{
	struct nearest nearest = { .typed = typed };
	const char *name;

	for (size_t i = 0; i < ARRAY_LENGTH(types); i++) {
		for (unsigned code = 1 - !!i; code <= types[i].last_code;
		     code++) {
			name = libevdev_event_code_get_name(types[i].type,
							    code);
			if (!name)
				continue;
			/* "SPACE" is nearer KEY_SPACE than anything. */
			if (!strcasecmp(strchr(name, '_') + 1, typed))
				return nearest_hint(
					&(struct nearest){ .best = name });
			nearest_offer(&nearest, name);
		}
	}
	for (int part = 0; (name = gamepad_part_name(part)); part++)
		nearest_offer(&nearest, name);

	char button[32];
	snprintf(button, sizeof(button), "button%.3s",
		 typed + strcspn(typed, "123456789"));
	if (strcmp(button, "button") != 0)
		nearest_offer(&nearest, button);
	return nearest_hint(&nearest);
}

static bool parse_code(struct source *source, const char *typed,
		       struct place place, struct report *report)
{
	char name[64] = "";
	long number;
	int part;

	for (size_t i = 0; typed[i] && i + 1 < sizeof(name); i++)
		name[i] = (char)toupper((unsigned char)typed[i]);
	if (parse_evdev(source, name)) {
		source->form = SOURCE_CODE;
	} else if (parse_number(name, "button", 10, &number)) {
		if (number < 1 || number > MAX_BUTTON_NUMBER)
			return report_error(
				report, place,
				"there is no '%.80s': buttons count from 1 to %d",
				typed, MAX_BUTTON_NUMBER);
		source->form = SOURCE_BUTTON;
		source->code = (uint16_t)number;
	} else if (source->selector != SELECTOR_KEYBOARD &&
		   (part = gamepad_part(name)) >= 0) {
		source->form = SOURCE_PART;
		source->code = (uint16_t)part;
	} else if (gamepad_part(name) >= 0 && name[1]) {
		return report_error(
			report, place,
			"'%s' is part of a gamepad; did you mean joystick:%s?",
			typed, typed);
	} else {
		return report_error(
			report, place, "unknown code '%.80s'%s", typed,
			strchr(typed, ' ') ? "; put commas between sources"
					   : hint(typed));
	}
	return true;
}

/* Takes ~ off either end and one + or - off the back. */
static char *strip_marks(struct source *source, char *text)
{
	for (; *text == '~' || *text == ' '; text++)
		source->inverted |= *text == '~';
	for (char *end = text + strlen(text); end > text; *--end = '\0') {
		if (end[-1] == '~')
			source->inverted = true;
		else if ((end[-1] == '+' || end[-1] == '-') && !source->half)
			source->half = end[-1] == '+' ? 1 : -1;
		else if (end[-1] != ' ')
			break;
	}
	return text;
}

/* Cuts "=128" off the code. */
static bool strip_value(struct source *source, char *code, struct place place,
			struct report *report)
{
	char *text = strchr(code, '='), *end;

	if (!text)
		return true;
	*text++ = '\0';
	strip_marks(source, code);

	long long value = strtoll(text, &end, 10);

	source->exact = true;
	source->value = (int32_t)value;
	return (end > text && !*end && value == source->value) ||
	       report_error(
		       report, place,
		       "'%.80s' after a second = is not an axis's value; put each KEY = VALUE on a line of its own",
		       text);
}

static bool marks_suit(const struct source *source, const char *code,
		       struct place place, struct report *report)
{
	if (source->half && !source_is_axis(source))
		return report_error(report, place,
				    "'%s' is no axis, so it takes no + or -",
				    code);
	if (source->exact &&
	    (source->type != EV_ABS || source->half || source->inverted))
		return report_error(
			report, place,
			"'%s' takes no value: only a plain ABS_ code does, as in ABS_X=128",
			code);
	return true;
}

/* Valid, since a keyboard may be a mouse or joystick too, but seldom meant. */
static void warn_of_default(const struct source *source, const char *code,
			    struct place place, struct report *report)
{
	bool key = source->form == SOURCE_CODE && source->type == EV_KEY;
	bool mouse =
		source->type == EV_REL || (key && source->code >= BTN_MOUSE &&
					   source->code < BTN_JOYSTICK);

	if (!key || !strncasecmp(code, "BTN_", 4))
		report_warning(
			report, place,
			"'%s' names no device, so only keyboards feed it; did you mean %s:%s?",
			code, mouse ? "mouse" : "joystick", code);
}

bool source_parse(struct source *source, char *item,
		  const struct selectors *selectors, struct place place,
		  struct report *report)
{
	*source = (struct source){ .selector = SELECTOR_KEYBOARD };

	char *code = strip_marks(source, item), *colon = strchr(code, ':');
	if (colon) {
		for (char *end = colon; end > code && strchr(": ", *end);)
			*end-- = '\0';
		source->selector =
			selectors_find(selectors, code, place, report);
		code = strip_marks(source, colon + 1);
	}
	if (!strip_value(source, code, place, report) ||
	    !parse_code(source, code, place, report) || source->selector < 0)
		return false;
	if (source->type == EV_KEY && source->code == KEY_ESC)
		return report_error(
			report, place,
			"KEY_ESC cannot be bound: it always gives the keyboard back");
	if (!marks_suit(source, code, place, report))
		return false;
	if (!colon)
		warn_of_default(source, code, place, report);
	return true;
}

bool source_is_axis(const struct source *source)
{
	if (source->form == SOURCE_PART)
		return gamepad_part_shape(source->code) != GAMEPAD_BUTTON;
	return source->type == EV_ABS || source->type == EV_REL;
}

void source_spell_code(const struct source *source, char *text, size_t size)
{
	char number[16];
	const char *name = NULL;

	if (source->form == SOURCE_PART)
		name = gamepad_part_name(source->code);
	else if (source->form == SOURCE_CODE)
		name = libevdev_event_code_get_name(source->type, source->code);
	snprintf(number, sizeof(number), "button%d", source->code);
	for (size_t i = 0; i < ARRAY_LENGTH(types); i++)
		if (source->form == SOURCE_CODE &&
		    source->type == types[i].type)
			snprintf(number, sizeof(number), "%s0x%x",
				 types[i].prefix, source->code);
	if (source->exact)
		snprintf(text, size, "%s=%d", name ? name : number,
			 source->value);
	else
		snprintf(text, size, "%s%s%s", name ? name : number,
			 source->half ? (source->half > 0 ? "+" : "-") : "",
			 source->inverted ? "~" : "");
}
