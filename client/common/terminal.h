/*
 * A full-screen ncurses session on stdscr that puts the terminal back on every
 * way out: terminal_stop(), exit(), a fatal signal, or Ctrl-Z.
 */
#pragma once

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/macros.h"

/* Returns NULL, or a sentence that says why this is no usable terminal. */
const char *terminal_start(void);

/* Does nothing unless started. */
void terminal_stop(void);

/* Drawing ----------------------------------------------------------------- */

/* Whether the locale can show block and box characters. */
bool terminal_unicode(void);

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

/* Input: use this, not getch() -------------------------------------------- */

enum terminal_input_type {
	TERMINAL_KEY,
	TERMINAL_RESIZE,    /* LINES and COLS have changed */
	TERMINAL_FOCUS_OUT, /* also just before Ctrl-Z stops the program */
	TERMINAL_FOCUS_IN,
};

/* Keys are Unicode code points, or these. */
enum terminal_key {
	TERMINAL_TAB = '\t',
	TERMINAL_ENTER = '\r',
	TERMINAL_ESCAPE = 27,
	TERMINAL_BACKSPACE = 127,
	/* The kitty keyboard protocol's numbers. */
	TERMINAL_LEFT_SHIFT = 57441,
	TERMINAL_LEFT_CONTROL,
	TERMINAL_LEFT_ALT,
	TERMINAL_RIGHT_SHIFT = 57447,
	TERMINAL_RIGHT_CONTROL,
	TERMINAL_RIGHT_ALT,
	/* Beyond Unicode. */
	TERMINAL_UP = 0x110000,
	TERMINAL_DOWN,
	TERMINAL_RIGHT,
	TERMINAL_LEFT,
	TERMINAL_HOME,
	TERMINAL_END,
	TERMINAL_PAGE_UP,
	TERMINAL_PAGE_DOWN,
	TERMINAL_DELETE,
};

enum terminal_action {
	TERMINAL_PRESS,
	TERMINAL_REPEAT, /* this and RELEASE only if terminal_has_releases() */
	TERMINAL_RELEASE,
};

struct terminal_input {
	enum terminal_input_type type;
	uint32_t key;
	enum terminal_action action;
};

/*
 * Takes the next input, or returns false; it does not wait. Call it until
 * then whenever standard input polls readable or poll() is interrupted.
 */
bool terminal_read(struct terminal_input *input);

/*
 * Asks for, or stops, releases and modifier keys by the kitty keyboard
 * protocol. Keys then come unshifted.
 */
void terminal_want_releases(bool wanted);

/* Whether the terminal has answered that it sends them. */
bool terminal_has_releases(void);
