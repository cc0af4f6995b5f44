/* What is on the lanes at one moment, before it has colours and glyphs. */
#pragma once

#include "beat/screens/field.h"

#define EIGHTHS 8

enum ink {
	INK_NONE,
	INK_BODY, /* of a long note */
	INK_HELD_BODY,
	INK_NOTE,
};

/* Too thin for ink; they show where a cell has none. */
enum mark {
	MARK_NONE,
	MARK_BAR_LOW,
	MARK_BAR_MIDDLE,
	MARK_BAR_HIGH,
	MARK_MINE,
};

/* The rows that the lane cover leaves in view. */
int field_open_rows(const struct field *field, int cover);

/* Fills the field's inks and marks. */
void field_ink(struct field *field, const struct field_view *view);
