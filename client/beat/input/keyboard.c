#include "config.h"

#include <linux/input-event-codes.h>
#include <stdio.h>
#include <string.h>

#include "beat/input/keyboard.h"
#include "common/macros.h"

/* clang-format off */
#define K(key, name) { key, KEY_##name, "KEY_" #name }

/* Escape is not here: the game hears it from the terminal. */
static const struct {
	uint32_t key;
	uint16_t code;
	const char *name;
} keys[] = {
	K('a', A), K('b', B), K('c', C), K('d', D), K('e', E), K('f', F),
	K('g', G), K('h', H), K('i', I), K('j', J), K('k', K), K('l', L),
	K('m', M), K('n', N), K('o', O), K('p', P), K('q', Q), K('r', R),
	K('s', S), K('t', T), K('u', U), K('v', V), K('w', W), K('x', X),
	K('y', Y), K('z', Z), K('0', 0), K('1', 1), K('2', 2), K('3', 3),
	K('4', 4), K('5', 5), K('6', 6), K('7', 7), K('8', 8), K('9', 9),
	K(' ', SPACE), K('-', MINUS), K('=', EQUAL), K('[', LEFTBRACE),
	K(']', RIGHTBRACE), K(';', SEMICOLON), K('\'', APOSTROPHE),
	K('`', GRAVE), K('\\', BACKSLASH), K(',', COMMA), K('.', DOT),
	K('/', SLASH), K(TERMINAL_TAB, TAB), K(TERMINAL_ENTER, ENTER),
	K(TERMINAL_BACKSPACE, BACKSPACE), K(TERMINAL_UP, UP),
	K(TERMINAL_DOWN, DOWN), K(TERMINAL_LEFT, LEFT), K(TERMINAL_RIGHT, RIGHT),
	K(TERMINAL_LEFT_SHIFT, LEFTSHIFT), K(TERMINAL_RIGHT_SHIFT, RIGHTSHIFT),
	K(TERMINAL_LEFT_CONTROL, LEFTCTRL), K(TERMINAL_RIGHT_CONTROL, RIGHTCTRL),
	K(TERMINAL_LEFT_ALT, LEFTALT), K(TERMINAL_RIGHT_ALT, RIGHTALT),
};
/* clang-format on */

#define SYNC_LINE "E: 0.000000 0000 0000 0\n"

void keyboard_plug_in(struct terminal_keyboard *keyboard, int fd)
{
	*keyboard = (struct terminal_keyboard){ .fd = fd };
	/* Key codes 1 to 127, with Escape, without which there is no claim. */
	dprintf(fd, "N: Terminal\n"
		    "I: 0006 0000 0000 0000\n"
		    "B: 00 03 00 00 00 00 00 00 00\n"
		    "B: 01 fe ff ff ff ff ff ff ff\n"
		    "B: 01 ff ff ff ff ff ff ff ff\n" SYNC_LINE);
}

static void set_key(struct terminal_keyboard *keyboard, int code, bool down)
{
	if (keyboard->down[code] != down)
		dprintf(keyboard->fd, "E: 0.000000 0001 %04x %d\n" SYNC_LINE,
			code, down);
	keyboard->down[code] = down;
}

uint32_t keyboard_plain_key(uint32_t key)
{
	return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

void keyboard_type(struct terminal_keyboard *keyboard,
		   const struct terminal_input *key)
{
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		if (keys[i].key != keyboard_plain_key(key->key))
			continue;
		if (key->action == TERMINAL_PRESS)
			set_key(keyboard, keys[i].code, true);
		if (key->action == TERMINAL_RELEASE || !terminal_has_releases())
			set_key(keyboard, keys[i].code, false);
	}
}

void keyboard_release_all(struct terminal_keyboard *keyboard)
{
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
		set_key(keyboard, keys[i].code, false);
}

uint32_t keyboard_key_of_source(const char *source)
{
	const char *colon = strrchr(source, ':');

	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
		if (strcasecmp(colon ? colon + 1 : source, keys[i].name) == 0)
			return keys[i].key;
	return 0;
}
