#include "config.h"

#include "hardware.h"

#include <string.h>

#include "common/macros.h"
#include "vpad.h"

#define AXIS(code) (UINT64_C(1) << (code))

enum key_class {
	TYPING_KEY = 1 << 0,
	MEDIA_KEY = 1 << 1,
	POWER_KEY = 1 << 2,
	MOUSE_BUTTON = 1 << 3,
	DIGITIZER_BUTTON = 1 << 4,
	JOYSTICK_BUTTON = 1 << 5,
	/* Counts on a joystick, but tablets and remotes have these too. */
	PLAIN_BUTTON = 1 << 6,
};

/* Any code that is not here is a media key. Some of these have no name. */
static const struct {
	uint16_t first, last;
	enum key_class class;
} key_ranges[] = {
	{ KEY_ESC, KEY_DELETE, TYPING_KEY },
	{ KEY_POWER, KEY_POWER, POWER_KEY },
	{ KEY_SLEEP, KEY_WAKEUP, POWER_KEY },
	{ KEY_F13, KEY_F24, TYPING_KEY },
	{ BTN_MISC, BTN_MOUSE - 1, PLAIN_BUTTON },
	{ BTN_MOUSE, BTN_JOYSTICK - 1, MOUSE_BUTTON },
	{ BTN_JOYSTICK, BTN_DIGI - 1, JOYSTICK_BUTTON },
	{ BTN_DIGI, BTN_WHEEL - 1, DIGITIZER_BUTTON },
	{ BTN_GEAR_DOWN, BTN_GEAR_UP, PLAIN_BUTTON },
	{ BTN_DPAD_UP, CODE_GRIP_RIGHT2, JOYSTICK_BUTTON },
	{ BTN_TRIGGER_HAPPY, KEY_MAX - 1, JOYSTICK_BUTTON },
};

static enum key_class key_class(unsigned code)
{
	for (size_t i = 0; i < ARRAY_LENGTH(key_ranges); i++)
		if (code >= key_ranges[i].first && code <= key_ranges[i].last)
			return key_ranges[i].class;
	return MEDIA_KEY;
}

static unsigned key_classes(const struct hardware *hardware)
{
	unsigned classes = 0;

	for (size_t word = 0; word < ARRAY_LENGTH(hardware->keys); word++)
		for (uint64_t bits = hardware->keys[word]; bits;
		     bits &= bits - 1)
			classes |= key_class(word * 64 + __builtin_ctzll(bits));
	return classes;
}

static bool is_button(unsigned code)
{
	return key_class(code) & (JOYSTICK_BUTTON | PLAIN_BUTTON);
}

bool hardware_has(const struct hardware *hardware, unsigned type, unsigned code)
{
	switch (type) {
	case EV_KEY:
		return code < KEY_CNT && has_bit(hardware->keys, code);
	case EV_ABS:
		return code < ABS_CNT && has_bit(&hardware->absolute, code);
	case EV_REL:
		return code < REL_CNT && has_bit(&hardware->relative, code);
	default:
		return false;
	}
}

/*
 * Older drivers do not set the property. Their three bare axes look just like
 * a set of pedals, but pedals are plugged in, and such sensors are not.
 */
static bool senses_motion(const struct hardware *hardware, unsigned classes)
{
	const uint64_t xyz = AXIS(ABS_X) | AXIS(ABS_Y) | AXIS(ABS_Z);

	if (has_bit(&hardware->properties, INPUT_PROP_ACCELEROMETER))
		return true;
	return !classes && hardware->id.bustype != BUS_USB &&
	       (hardware->absolute == xyz ||
		hardware->absolute == xyz << ABS_RX);
}

/* A touchpad, touchscreen, tablet or absolute mouse. */
static bool axes_point(const struct hardware *hardware, unsigned classes)
{
	if (classes & DIGITIZER_BUTTON ||
	    has_bit(&hardware->properties, INPUT_PROP_DIRECT))
		return true;
	return classes & MOUSE_BUTTON && !(classes & JOYSTICK_BUTTON);
}

static bool is_joystick(const struct hardware *hardware, unsigned classes)
{
	const uint64_t sticks_and_pedals = AXIS(ABS_BRAKE + 1) - 1;

	if (classes & JOYSTICK_BUTTON)
		return true;
	if (axes_point(hardware, classes) || senses_motion(hardware, classes))
		return false;
	/* With no button, "hats" are a camera's or a scale's coordinates. */
	return hardware->absolute & sticks_and_pedals ||
	       (hardware->absolute & AXIS(ABS_HAT0X) && classes & PLAIN_BUTTON);
}

unsigned hardware_kinds(const struct hardware *hardware)
{
	unsigned classes = key_classes(hardware);
	unsigned kinds = 0;

	if (classes & (TYPING_KEY | MEDIA_KEY))
		kinds |= VPAD_DEVICE_KEYBOARD;
	if (hardware->relative ||
	    (classes & MOUSE_BUTTON && !hardware->absolute))
		kinds |= VPAD_DEVICE_MOUSE;
	if (is_joystick(hardware, classes))
		kinds |= VPAD_DEVICE_JOYSTICK;
	return kinds;
}

bool hardware_types(const struct hardware *hardware)
{
	return key_classes(hardware) & TYPING_KEY;
}

bool hardware_needs_claim(const struct hardware *hardware, unsigned type,
			  unsigned code)
{
	unsigned classes = key_classes(hardware);

	if (!is_joystick(hardware, classes))
		return true;
	if (type == EV_KEY)
		return !is_button(code);
	if (type != EV_ABS || code >= ABS_MT_SLOT)
		return true;
	/* A keyboard's spare axes carry whatever its vendor likes. */
	return axes_point(hardware, classes) ||
	       (classes & TYPING_KEY && code > ABS_HAT3Y);
}

unsigned hardware_key_in_order(int place)
{
	return (place + BTN_JOYSTICK) % KEY_MAX;
}

static bool has_button(const struct hardware *hardware, unsigned code)
{
	return hardware_has(hardware, EV_KEY, code) && is_button(code);
}

int hardware_button_code(const struct hardware *hardware, int number)
{
	for (int place = 0; place < KEY_MAX; place++) {
		unsigned code = hardware_key_in_order(place);

		if (has_button(hardware, code) && number-- == 1)
			return code;
	}
	return -1;
}

int hardware_button_number(const struct hardware *hardware, unsigned code)
{
	int number = 1;

	if (!has_button(hardware, code))
		return 0;
	for (int place = 0; hardware_key_in_order(place) != code; place++)
		number += has_button(hardware, hardware_key_in_order(place));
	return number;
}

/* Some posers have exactly a joystick's capabilities. */
static bool is_known_poser(const struct hardware *hardware)
{
	static const char *const words[] = {
		"Keyboard",	  "Keychron",	    "Mouse",
		"LED Controller", "System Control", "Consumer Control"
	};

	for (size_t i = 0; i < ARRAY_LENGTH(words); i++)
		if (strcasestr(hardware->name, words[i]))
			return true;
	return false;
}

bool hardware_is_controller(const struct hardware *hardware)
{
	const unsigned foreign = TYPING_KEY | MOUSE_BUTTON | DIGITIZER_BUTTON;
	unsigned classes = key_classes(hardware);

	return classes & JOYSTICK_BUTTON && !(classes & foreign) &&
	       !senses_motion(hardware, classes) && !is_known_poser(hardware);
}

unsigned hardware_input_kind(const struct hardware *hardware, unsigned type,
			     unsigned code)
{
	if (!hardware_needs_claim(hardware, type, code))
		return VPAD_DEVICE_JOYSTICK;
	if (type != EV_KEY || (code >= BTN_MOUSE && code < BTN_JOYSTICK))
		return VPAD_DEVICE_MOUSE;
	return VPAD_DEVICE_KEYBOARD;
}
