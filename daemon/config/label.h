/* Names of inputs as players say them. */
#pragma once

#include "source.h"

/* "Left Shift", "Button 3", "Y axis -". */
void label_code(const struct source *source, char *text, size_t size);

/*
 * With the device, unless it is the keyboard: "Joystick 2 Button 3". `players`
 * has bit N set if the source reads joystickN, and bit 0 if any other device.
 */
void label_source(const struct source *source,
		  const struct selectors *selectors, unsigned players,
		  char *text, size_t size);
