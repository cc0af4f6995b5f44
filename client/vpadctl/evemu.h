/* Writes recordings in the format of evemu-record(1). */
#pragma once

#include <stdio.h>

#include "vpad.h"

void evemu_describe(FILE *out, const struct vpad_device *device);
void evemu_write_event(FILE *out, int64_t time_ns, unsigned type, unsigned code,
		       int value);
