/*
 * The lanes. Everything on them is a function of the time, in eighths of a
 * cell, and only cells that change are handed to ncurses.
 */
#pragma once

#include "beat/screens/draw.h"

struct field_cell {
	wchar_t glyph; /* 0 if the screen may show something else */
	short color, background;
};

struct field {
	const struct mode *mode;
	struct box box; /* with its borders; the judge line is the row below */
	struct {
		int x, width;
	} lanes[MAX_LANES];

	struct field_cell *shown; /* by row from the bottom, then lane */
	uint8_t *inks;		  /* by lane, then eighth from the bottom */
	uint8_t *marks;		  /* by lane, then row */
	bool has_caption;
};

struct field_view {
	const struct judge *judge;
	int64_t time;	   /* of the judge, for what fades */
	int64_t note_time; /* at the judge line */
	int green, cover;
	const char *caption; /* in place of the latest judgement, or NULL */
	const char *labels[MAX_LANES];
};

/* The columns that lanes take if a white key's is `unit` wide. */
int field_width(const struct mode *mode, int unit);

/* For a zeroed field, or a new size. `box` has the width given above. */
void field_place(struct field *field, const struct mode *mode, struct box box,
		 int unit, bool turntable_right);
void field_free(struct field *field);

/* Also draws the judge line and the keys, in the two rows below the box. */
void field_draw(struct field *field, const struct field_view *view);

/* The hi-speed that a green number comes to. */
double hi_speed(const struct chart *chart, int green, int cover);
