/* Words for what libvpad describes with numbers. */
#pragma once

#include "vpad.h"

enum {
	DEVICE_KIND_COUNT = 3,
	SOURCE_SIZE = 64,
};

/* In the order of the vpad_device_kind bits. */
extern const char *const device_kind_names[DEVICE_KIND_COUNT];

const char *control_kind_name(enum vpad_kind kind);

/* What to do about a device in state DENIED. */
extern const char denied_advice[];

struct device_list {
	struct vpad_device *items; /* to be freed */
	int count;
};

/* vpad_list_devices(), or death. */
struct device_list list_devices(struct vpad *pad);

/* Each returns NULL if there is none, and find_input() accepts that. */
const struct vpad_device *find_device(const struct device_list *list, int id);
const struct vpad_input *find_input(const struct vpad_device *device,
				    unsigned type, unsigned code);

/* As a config would: "KEY_Z", "joystick:ABS_X-". `half` is +1, -1 or 0. */
void spell_source(const struct vpad_input *input, int half,
		  char text[SOURCE_SIZE]);

/* For files that include curses.h, whose KEY_ names clash with evdev's. */
bool input_is_key(const struct vpad_input *input);
bool input_is_axis(const struct vpad_input *input);

/* An absolute axis's value, from -1 at its minimum to 1 at its maximum. */
double input_level(const struct vpad_input *axis, int32_t value);

/* Which way a value is clearly from where the input was when listed, or 0. */
int input_side(const struct vpad_input *input, int32_t value);
