/* SDL_GameControllerDB lines: where each part of a known gamepad reports. */
#pragma once

#include <linux/input.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum gamepad_part {
	PART_SOUTH,
	PART_EAST,
	PART_WEST,
	PART_NORTH,
	PART_LEFT_SHOULDER,
	PART_RIGHT_SHOULDER,
	PART_LEFT_TRIGGER,
	PART_RIGHT_TRIGGER,
	PART_BACK,
	PART_START,
	PART_LEFT_STICK,
	PART_RIGHT_STICK,
	PART_GUIDE,
	PART_UP,
	PART_DOWN,
	PART_LEFT,
	PART_RIGHT,
	PART_LEFT_X,
	PART_LEFT_Y,
	PART_RIGHT_X,
	PART_RIGHT_Y,
	PART_MISC,
	PART_PADDLE1,
	PART_PADDLE2,
	PART_PADDLE3,
	PART_PADDLE4,
	PART_TOUCHPAD,
	PART_COUNT,
};

/*
 * The part that a source such as `joystick:south` or `joystick:leftx` names, in
 * any letter case, or -1. Parts are numbered from 0.
 */
int gamepad_part(const char *name);

/* NULL past the last part. */
const char *gamepad_part_name(int part);

/* For players: "South button", "Left stick X". */
const char *gamepad_part_label(int part);

enum gamepad_shape {
	GAMEPAD_BUTTON,	 /* down or up */
	GAMEPAD_TRIGGER, /* from rest to fully pulled */
	GAMEPAD_STICK, /* one axis; right and down are positive, as in evdev */
};

enum gamepad_shape gamepad_part_shape(int part);

struct gamepad_database;

/*
 * Reads lines of text; a later line for a device replaces an earlier one.
 * Returns NULL and writes "LINE: cause" to `error` if one is wrong.
 */
struct gamepad_database *gamepad_database_parse(const char *text, size_t size,
						char *error, size_t error_size);

/* Accepts NULL. */
void gamepad_database_free(struct gamepad_database *database);

enum gamepad_input {
	GAMEPAD_UNBOUND,
	GAMEPAD_KEY,
	GAMEPAD_AXIS,
	GAMEPAD_HAT,
};

/* One field of a line, such as "-lefty:h0.1". */
struct gamepad_binding {
	unsigned input : 2;
	/* Among the device's own. A hat counts as two: X, then Y. */
	unsigned index : 10;
	signed half : 2;
	signed part_half : 2;
	bool inverted : 1;
};

enum {
	GUID_WORDS = 8,
};

struct gamepad_line {
	uint16_t guid[GUID_WORDS];
	struct gamepad_binding bindings[PART_COUNT][2];
};

/* The line that fits a device best, or NULL. Accepts NULL. */
const struct gamepad_line *
gamepad_database_find(const struct gamepad_database *database,
		      const struct input_id *id, const char *name);
