/*
 * Input for terminal.h's session: use this, not getch(). It stands apart
 * because curses.h and linux/input.h define the same KEY_ names.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
