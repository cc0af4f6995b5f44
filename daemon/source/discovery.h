/* Finds event nodes through udev and describes them without opening them. */
#pragma once

#include <stdbool.h>

/* The phys of vpadd's own uinput devices, which it never reads. */
#define OWN_PHYS "vpadd/gamepad"

/* Returns 0 or a negative errno. */
int discovery_init(void);

/*
 * Follows hotplug, or stops, so that an idle daemon never wakes. Starting
 * brings the list of devices up to date.
 */
void discovery_follow(bool follow);
