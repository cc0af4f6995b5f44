/* The terminal's keys as an evemu keyboard, so that the pad maps them too. */
#pragma once

#include "common/terminal-input.h"

#define KEYBOARD_CODES 128

struct terminal_keyboard {
	int fd; /* a private daemon's --input FIFO */
	bool down[KEYBOARD_CODES];
};

void keyboard_plug_in(struct terminal_keyboard *keyboard, int fd);

/* Where the terminal has no releases, a press is a whole tap. */
void keyboard_type(struct terminal_keyboard *keyboard,
		   const struct terminal_input *key);

void keyboard_release_all(struct terminal_keyboard *keyboard);

/* The terminal key that a source such as "KEY_Z" stands for, or 0. */
uint32_t keyboard_key_of_source(const char *source);

/* Without Shift or Caps Lock, for letters. */
uint32_t keyboard_plain_key(uint32_t key);
