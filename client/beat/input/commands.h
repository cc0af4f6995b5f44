/*
 * What the player asks of a menu, from the controller or the terminal. Menus
 * hold no claim: a bound key that arrives from the terminal acts as its
 * control.
 */
#pragma once

#include "beat/input/input.h"

enum action {
	ACTION_NONE, /* the screen may need drawing */
	ACTION_UP,
	ACTION_DOWN,
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_PAGE_UP,
	ACTION_PAGE_DOWN,
	ACTION_FIRST,
	ACTION_LAST,
	ACTION_ACCEPT,
	ACTION_BACK,
	ACTION_OPTIONS,
};

struct command {
	enum action action;
	uint32_t key;	 /* as typed; 0 if it is from the pad */
	bool escape;	 /* BACK came from Escape, not from a control */
	int64_t pressed; /* a control's timestamp; 0 for a repeat or a key */
};

/*
 * Waits for the next one, or gives ACTION_NONE at the deadline or when the
 * screen may be out of date.
 */
struct command next_command(struct input *input, int64_t deadline);

/* Drops what was pressed for an earlier screen. */
void forget_commands(struct input *input);

/* A cursor over `count` items, after a command that may move it. */
int move_cursor(int cursor, int count, int page, enum action action);
