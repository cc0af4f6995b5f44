/* What the full-screen commands share. */
#pragma once

#include "common/terminal.h"
#include "vpad.h"

enum ink {
	INK_PLAIN,
	INK_FAINT,
	INK_TITLE,
	INK_LIT, /* a held control */
	INK_GOOD,
	INK_WARNING,
};

/* terminal_start(), or death. */
void screen_start(void);

void ink(enum ink ink);

/*
 * Draws from (y, x) to the right edge, and returns the column after the text.
 */
int screen_print(int y, int x, enum ink style, const char *format, ...)
	PRINTF_LIKE(4, 5);

/* Breaks text at spaces to fit, and returns the row after it. */
int screen_paragraph(int y, enum ink style, const char *text);

/* A line across the screen, with a title. */
void screen_rule(int y, const char *title);

/* Shows what was drawn, and sleeps until a key, a signal or the next frame. */
void screen_pause(void);

/* The next key that was pressed, or 0. */
uint32_t screen_key(void);
