#pragma once

#include "device.h"

/*
 * The reader of an event node: keeps it open and grabbed as device->need says.
 */
void evdev_run(struct device *device);
