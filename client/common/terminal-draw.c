#include "config.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "common/terminal.h"

/* No screen is this wide. */
#define MAX_CHARACTERS 1024

#define CUBE_START 16
#define GREY_START 232

/* Keeps the channels that are near the strongest, and so the hue. */
static int nearest_of_eight(int color, bool background)
{
	if (color < CUBE_START)
		return color < 0 ? color : color % 8;

	int cube = color - CUBE_START;
	int red = cube / 36, green = cube / 6 % 6, blue = cube % 6;
	if (color >= GREY_START)
		red = green = blue = (color - GREY_START) / 4;
	int top = red > green ? red : green;
	top = top > blue ? top : blue;
	if (top <= 1 && background)
		return TERMINAL_DEFAULT;
	if (top == 0)
		return COLOR_BLACK;
	return (3 * red > 2 * top) * COLOR_RED +
	       (3 * green > 2 * top) * COLOR_GREEN +
	       (3 * blue > 2 * top) * COLOR_BLUE;
}

void terminal_style(int foreground, int background, attr_t attributes)
{
	int pair = 0;

	if (terminal_colors() == 8) {
		foreground = nearest_of_eight(foreground, false);
		background = nearest_of_eight(background, true);
	}
	if (terminal_colors() && (foreground >= 0 || background >= 0))
		pair = alloc_pair(foreground, background);
	attr_set(attributes, pair < 0 ? 0 : pair, NULL);
}

const char *terminal_glyph(const char *unicode, const char *ascii)
{
	return terminal_unicode() ? unicode : ascii;
}

/* Invisible characters that reorder or join their neighbours. */
static bool is_format_character(wchar_t c)
{
	return (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) ||
	       (c >= 0x2060 && c <= 0x206f) || c == 0xfeff;
}

/* Decodes UTF-8 whatever the locale, to characters that are safe to draw. */
static int decode(const char *text, wchar_t *characters)
{
	static locale_t utf8;
	int count = 0;

	if (!utf8)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	while (*text && count < MAX_CHARACTERS) {
		wchar_t c = (unsigned char)*text;
		int length = 1;

		if (c >= 0x80) {
			locale_t old = uselocale(utf8);

			length = (int)mbrtowc(&c, text, strnlen(text, 4),
					      &(mbstate_t){ 0 });
			uselocale(old);
		}
		text += length > 0 ? length : 1;
		if (length <= 0 || wcwidth(c) < 0)
			characters[count++] = L'?';
		else if (!is_format_character(c) && (count || wcwidth(c)))
			characters[count++] = c;
	}
	return count;
}

int terminal_text_width(const char *text)
{
	wchar_t characters[MAX_CHARACTERS];
	int count = decode(text, characters);

	return count ? wcswidth(characters, count) : 0;
}

int terminal_text(int y, int x, int width, const char *text)
{
	wchar_t characters[MAX_CHARACTERS + 1];
	int count = decode(text, characters);

	if (width > COLS - x)
		width = COLS - x;
	if (width <= 0 || !count || move(y, x) == ERR)
		return 0;

	int filled = wcswidth(characters, count);
	if (filled > width) {
		while (count && filled > width - 1)
			filled -= wcwidth(characters[--count]);
		characters[count++] = terminal_unicode() ? L'…' : L'~';
		filled++;
	}
	addnwstr(characters, count);
	return filled;
}

int terminal_printf(int y, int x, int width, const char *format, ...)
{
	char text[4 * MAX_CHARACTERS];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return terminal_text(y, x, width, text);
}
