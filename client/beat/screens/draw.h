/* The look that all screens share. */
#pragma once

#include "beat/judge/judge.h"
#include "common/terminal.h"

/* Of xterm's palette, chosen to keep their meaning in eight colours. */
enum color {
	COLOR_PAPER = 232,
	COLOR_BAND = 235,
	COLOR_LINE = 239,
	COLOR_FAINT = 245,
	COLOR_TEXT = 252,
	COLOR_BRIGHT = 231,
	COLOR_ACCENT = 45,
	COLOR_SKY = 33,
	COLOR_LEAF = 83,
	COLOR_GOLD = 220,
	COLOR_AMBER = 214,
	COLOR_ROSE = 197,
	COLOR_VIOLET = 171,
};

struct box {
	int y, x, height, width;
};

extern const int grade_colors[GRADE_COUNT];
extern const int lamp_colors[LAMP_COUNT];
extern const int difficulty_colors[DIFFICULTY_COUNT];

/* The middle of the box, if it is wider. */
struct box narrowed(struct box box, int width);

/* Set the style of what is drawn next. A badge is reversed without colours. */
void pen_on(int color, int background, attr_t attributes);
void pen(int color);
void bold_pen(int color);
void badge_pen(int color);

void draw_run(int y, int x, int width, wchar_t character);
void draw_rule(int y, int x, int width);

/* In the box's own rows, clipped to it. */
void draw_left(struct box box, int row, const char *format, ...)
	PRINTF_LIKE(3, 4);
void draw_centered(struct box box, int row, const char *format, ...)
	PRINTF_LIKE(3, 4);
void draw_right(struct box box, int row, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* A faint label, and its value to the right in the given colour. */
void draw_figure(struct box box, int row, const char *label, int color,
		 const char *format, ...) PRINTF_LIKE(5, 6);

/* Breaks at spaces, and returns the row after the last. */
int draw_wrapped(struct box box, int row, const char *text);

void draw_progress(struct box box, int row, double fraction, int color);

/* A column that rises from the bottom of a box to a fraction of its height. */
void draw_column(struct box box, int column, double fraction);

#define BIG_HEIGHT 5
#define BIG_WIDTH 8 /* of a letter and its gap */

/* Centred. It has the digits, A to F, P, T and V. */
void draw_big(struct box box, int row, const char *text, int color);

/* Each grade's count, and FAST and SLOW. Returns the row after them. */
int draw_counts(struct box box, int row, const struct score *score);

/* Clears the screen, draws its heading, and returns the space for the rest. */
struct box draw_frame(const char *heading, const char *aside);

/* The bottom row: "KEY\tmeaning\tKEY\tmeaning". */
void draw_hints(const char *hints);

/* The row above that. */
void draw_notice(const char *text);

/* The first item to show of a list whose cursor stays in the middle. */
int first_in_view(int cursor, int count, int rows);

/* "m:ss", valid until the second call after this one. */
const char *duration_text(int64_t seconds);
