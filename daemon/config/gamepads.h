/* SDL_GameControllerDB lines: where each part of a known gamepad reports. */
#pragma once

#include <stddef.h>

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
