#include "config.h"

#include <poll.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "screen.h"

enum {
	FRAME_MS = 16,
};

void screen_start(void)
{
	const char *obstacle = terminal_start();

	if (obstacle)
		die("%s", obstacle);
}

void ink(enum ink ink)
{
	static const struct {
		int color;
		attr_t attributes;
	} inks[] = {
		[INK_PLAIN] = { TERMINAL_DEFAULT, A_NORMAL },
		[INK_FAINT] = { TERMINAL_DEFAULT, A_DIM },
		[INK_TITLE] = { TERMINAL_DEFAULT, A_BOLD },
		[INK_LIT] = { COLOR_CYAN, A_REVERSE | A_BOLD },
		[INK_GOOD] = { COLOR_GREEN, A_BOLD },
		[INK_WARNING] = { COLOR_YELLOW, A_BOLD },
	};

	terminal_style(inks[ink].color, TERMINAL_DEFAULT, inks[ink].attributes);
}

int screen_print(int y, int x, enum ink style, const char *format, ...)
{
	char text[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	ink(style);
	return x + terminal_text(y, x, COLS - x, text);
}

int screen_paragraph(int y, enum ink style, const char *text)
{
	for (int x = 1; *text; text += strspn(text, " \n")) {
		char word[256];
		int length = (int)strcspn(text, " \n");

		snprintf(word, sizeof(word), "%.*s", length, text);
		if (x > 1 && x + terminal_text_width(word) >= COLS) {
			x = 1;
			y++;
		}
		x = screen_print(y, x, style, "%s", word) + 1;
		text += length;
	}
	return y + 1;
}

void screen_rule(int y, const char *title)
{
	for (int x = 0; x < COLS; x++)
		screen_print(y, x, INK_FAINT, "%s", terminal_glyph("─", "-"));
	screen_print(y, 1, INK_TITLE, " %s ", title);
}

void screen_pause(void)
{
	refresh();
	poll(&(struct pollfd){ STDIN_FILENO, POLLIN, 0 }, 1, FRAME_MS);
}

uint32_t screen_key(void)
{
	struct terminal_input input;

	while (terminal_read(&input))
		if (input.type == TERMINAL_KEY &&
		    input.action != TERMINAL_RELEASE)
			return input.key;
	return 0;
}
