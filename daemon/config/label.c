#include "config.h"

#include <ctype.h>
#include <linux/input.h>
#include <string.h>

#include "gamepads.h"
#include "label.h"

static const struct {
	const char *code, *label;
} special[] = {
	{ "KEY_SEMICOLON", ";" },
	{ "KEY_APOSTROPHE", "'" },
	{ "KEY_COMMA", "," },
	{ "KEY_DOT", "." },
	{ "KEY_SLASH", "/" },
	{ "KEY_BACKSLASH", "\\" },
	{ "KEY_LEFTBRACE", "[" },
	{ "KEY_RIGHTBRACE", "]" },
	{ "KEY_GRAVE", "`" },
	{ "KEY_MINUS", "-" },
	{ "KEY_EQUAL", "=" },
	{ "KEY_CAPSLOCK", "Caps Lock" },
	{ "BTN_LEFT", "Left button" },
	{ "BTN_RIGHT", "Right button" },
	{ "BTN_MIDDLE", "Middle button" },
	{ "ABS_HAT0X-", "Hat left" },
	{ "ABS_HAT0X+", "Hat right" },
	{ "ABS_HAT0Y-", "Hat up" },
	{ "ABS_HAT0Y+", "Hat down" },
	{ "REL_WHEEL", "Wheel" },
	{ "REL_WHEEL+", "Wheel up" },
	{ "REL_WHEEL-", "Wheel down" },
};

static const struct {
	const char *prefix, *word;
} compounds[] = {
	{ "LEFT", "Left " },
	{ "RIGHT", "Right " },
	{ "PAGE", "Page " },
	{ "KP", "Keypad " },
};

/* "LEFTSHIFT" becomes "Left Shift". */
static void label_key(const char *name, char *text, size_t size)
{
	const char *word = "";

	for (size_t i = 0; i < ARRAY_LENGTH(compounds) && !*word; i++) {
		size_t length = strlen(compounds[i].prefix);

		if (!strncmp(name, compounds[i].prefix, length) &&
		    name[length]) {
			word = compounds[i].word;
			name += length;
		}
	}
	snprintf(text, size, "%s%s", word, name);
	for (size_t i = strlen(word) + 1; i < strlen(text); i++)
		text[i] = text[i] == '_' ? ' ' : (char)tolower(text[i]);
}

void label_code(const struct source *source, char *text, size_t size)
{
	struct source plain = *source;
	char code[64], key[64];

	plain.inverted = plain.exact = false;
	source_spell_code(&plain, code, sizeof(code));

	const char *name = NULL, *noun = "";
	for (size_t i = 0; i < ARRAY_LENGTH(special); i++)
		if (!strcmp(code, special[i].code))
			name = special[i].label;

	int half = name ? 0 : source->half;
	code[strcspn(code, "+-")] = '\0';
	if (source->form == SOURCE_PART) {
		name = gamepad_part_label(source->code);
	} else if (source->form == SOURCE_BUTTON) {
		snprintf(key, sizeof(key), "Button %d", source->code);
		name = key;
	} else if (!name && source->type == EV_KEY) {
		label_key(code + strlen("KEY_"), key, sizeof(key));
		name = key;
	} else if (!name) {
		name = code + strlen("ABS_");
		noun = source->type == EV_ABS ? " axis" : " motion";
	}
	if (source->exact)
		snprintf(text, size, "%s%s at %d", name, noun, source->value);
	else
		snprintf(text, size, "%s%s%s%s", name, noun,
			 half ? (half > 0 ? " +" : " -") : "",
			 source->inverted ? ", reversed" : "");
}

void label_source(const struct source *source,
		  const struct selectors *selectors, unsigned players,
		  char *text, size_t size)
{
	const char *device = selectors->items[source->selector].name;
	/* Players know their controllers, not a config's section names. */
	bool by_slot =
		source->selector >= BUILT_IN_COUNT && players && !(players & 1);
	char code[96];

	label_code(source, code, sizeof(code));
	if (source->selector == SELECTOR_KEYBOARD)
		snprintf(text, size, "%s", code);
	else if (by_slot && __builtin_popcount(players) == 1)
		snprintf(text, size, "Joystick %d %s", __builtin_ctz(players),
			 code);
	else if (by_slot)
		snprintf(text, size, "Joystick %s", code);
	else if (!strncmp(device, "joystick", 8) && isdigit(device[8]))
		snprintf(text, size, "Joystick %s %s", device + 8, code);
	else
		snprintf(text, size, "%c%s %s", toupper(device[0]), device + 1,
			 code);
}
