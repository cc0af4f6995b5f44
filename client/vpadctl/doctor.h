/* The parts of doctor's examination. */
#pragma once

#include "findings.h"
#include "names.h"

/* What the pads make of one device. */
struct uses {
	bool bound;
	uint64_t bound_axes, spun_axes;
};

struct exam {
	struct findings findings;
	struct vpad *tool;
	struct device_list devices;
	struct uses *uses;    /* one for each device */
	const char *only_pad; /* or NULL for all */
	bool pads_known;      /* none failed to open */
};

/* Says why vpad_open() failed, and checks what needs no daemon. */
void examine_absence(struct findings *findings, int error);

/* Watches the joysticks' axes for at least this long. */
void examine_axes(struct exam *exam, int64_t duration_ns);

/* "Run 'vpadctl bind PAD'...", for the pad under examination. */
const char *bind_advice(const struct exam *exam);
