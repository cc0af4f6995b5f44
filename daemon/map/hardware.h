/* What an input device is and what it can report. */
#pragma once

#include <linux/input.h>
#include <stdbool.h>
#include <stdint.h>

enum {
	HARDWARE_TEXT_SIZE = 256,
	PLAYER_SLOTS = 8,
};

/* BTN_GRIPL and its kin, which older kernel headers lack. */
enum {
	CODE_GRIP_LEFT = 0x224,
	CODE_GRIP_RIGHT,
	CODE_GRIP_LEFT2,
	CODE_GRIP_RIGHT2,
};

struct hardware {
	char name[HARDWARE_TEXT_SIZE];
	char phys[HARDWARE_TEXT_SIZE];
	char uniq[HARDWARE_TEXT_SIZE];
	struct input_id id;
	uint64_t properties;
	uint64_t keys[KEY_CNT / 64];
	uint64_t absolute;
	uint64_t relative;
	/* All zero until the device has been open. */
	struct input_absinfo axes[ABS_CNT];
	unsigned kinds; /* from hardware_kinds() */
	int player;	/* 1 to 8, or 0 with no slot */
	/* Who held or had reserved each lower slot when it took its own. */
	struct input_id ahead[PLAYER_SLOTS];
	int ahead_count;
};

static inline bool has_bit(const uint64_t *bits, unsigned bit)
{
	return bits[bit / 64] >> (bit % 64) & 1;
}

static inline void set_bit(uint64_t *bits, unsigned bit, bool on)
{
	bits[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
	bits[bit / 64] |= (uint64_t)on << (bit % 64);
}

/* Takes any type and code. */
bool hardware_has(const struct hardware *hardware, unsigned type,
		  unsigned code);

/* The vpad_device_kind bits; 0 for a device that is of no use to games. */
unsigned hardware_kinds(const struct hardware *hardware);

/* Whether it has keys to type with, and not only media or power keys. */
bool hardware_types(const struct hardware *hardware);

/* True of all but a joystick's own buttons and axes. */
bool hardware_needs_claim(const struct hardware *hardware, unsigned type,
			  unsigned code);

/* SDL's order of all key codes, for places from 0 to KEY_MAX - 1. */
unsigned hardware_key_in_order(int place);

/* The one vpad_device_kind that an input counts as, on a device of several. */
unsigned hardware_input_kind(const struct hardware *hardware, unsigned type,
			     unsigned code);

/* The code of `buttonN`, or -1. */
int hardware_button_code(const struct hardware *hardware, int number);

/* The N of `buttonN` for a key code, or 0. */
int hardware_button_number(const struct hardware *hardware, unsigned code);

/*
 * False for a joystick that may be a keyboard or LED controller in disguise,
 * which takes a player slot only when one of its buttons is pressed.
 */
bool hardware_is_controller(const struct hardware *hardware);
