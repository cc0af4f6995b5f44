/*
 * A full-screen ncurses session on stdscr that puts the terminal back on every
 * way out: terminal_stop(), exit(), a fatal signal, or Ctrl-Z.
 */
#pragma once

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdbool.h>

#include "common/macros.h"
#include "common/terminal-input.h"

/* Returns NULL, or a sentence that says why this is no usable terminal. */
const char *terminal_start(void);

/* Does nothing unless started. */
void terminal_stop(void);

/* Drawing ----------------------------------------------------------------- */

/* Whether the locale can show block and box characters. */
bool terminal_unicode(void);

/* The first where the locale can show it. */
const char *terminal_glyph(const char *unicode, const char *ascii);

/* 256, 8, or 0 for a monochrome terminal or NO_COLOR. */
int terminal_colors(void);

#define TERMINAL_DEFAULT (-1)

/*
 * Sets the style of what is drawn next. Colours are xterm's 256, or
 * TERMINAL_DEFAULT, and are reduced to what the terminal has.
 */
void terminal_style(int foreground, int background, attr_t attributes);

/* The columns that terminal_text() would fill, given room. */
int terminal_text_width(const char *text);

/*
 * Draws UTF-8 text from anywhere in at most `width` columns, ending in an
 * ellipsis if it is cut, and returns the columns filled. Control codes, bad
 * bytes and what the locale cannot show become '?'. It never wraps.
 */
int terminal_text(int y, int x, int width, const char *text);
int terminal_printf(int y, int x, int width, const char *format, ...)
	PRINTF_LIKE(4, 5);
