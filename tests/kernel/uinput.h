/* Devices on the real kernel, for tests and benchmarks. Any failure exits. */
#pragma once

#include "map/hardware.h"

struct uinput {
	int fd;
	char node[64];
};

/* Returns once udev has set the node up. */
struct uinput uinput_create(const struct hardware *hardware);

/* The same kinds as in tests/programs/common.sh. */
struct uinput uinput_keyboard(void);
struct uinput uinput_mouse(void);
struct uinput uinput_joystick(void);
struct uinput uinput_turntable(void);

/* One event and a SYN_REPORT, in one write. */
void uinput_send(const struct uinput *device, int type, int code, int value);
