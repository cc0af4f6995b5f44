#include "config.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/macros.h"
#include "format.h"

static const char *const words[] = {
	[VPAD_EVENT_PRESS] = "press",
	[VPAD_EVENT_RELEASE] = "release",
	[VPAD_EVENT_MOVE] = "move",
	[VPAD_EVENT_CONNECT] = "connect",
	[VPAD_EVENT_DISCONNECT] = "disconnect",
	[VPAD_EVENT_GAP] = "gap",
	[VPAD_EVENT_CLAIM] = "claim",
	[VPAD_EVENT_UNCLAIM] = "unclaim",
	[VPAD_EVENT_ESCAPE] = "escape",
	[VPAD_EVENT_RAW] = "raw",
};

/* %f would follow the game's locale, and print -0.000. */
static int format_analog(float value, char *text, size_t size)
{
	long long thousandths = llround(value * 1000.0);

	return snprintf(text, size, " %s%lld.%03lld",
			thousandths < 0 ? "-" : "", llabs(thousandths / 1000),
			llabs(thousandths % 1000));
}

static void format_values(const struct vpad_event *event, char *text,
			  size_t size)
{
	if (event->type == VPAD_EVENT_RAW) {
		snprintf(text, size, " %d %04x %04x %d", event->device,
			 event->input_type, event->input_code, event->value);
	} else if (event->type < VPAD_EVENT_MOVE) {
		snprintf(text, size, " %d", event->value);
	} else if (event->type == VPAD_EVENT_MOVE) {
		int used = format_analog(event->x, text, size);

		if (!event->direction)
			return;
		used += format_analog(event->y, text + used, size - used);
		snprintf(text + used, size - used, " %d", event->direction);
	}
}

int format_event(const struct vpad_event *event, const char *control,
		 char *text, size_t size)
{
	char values[80] = "";

	format_values(event, values, sizeof(values));
	return snprintf(text, size, "%" PRId64 ".%06" PRId64 " %s %s%s%s%s%s",
			event->time_ns / NS_PER_SECOND,
			event->time_ns % NS_PER_SECOND / NS_PER_US,
			control ? control : "-",
			event->type < ARRAY_LENGTH(words) ? words[event->type]
							  : "unknown",
			values, event->device_name ? " " : "",
			event->device_name ? event->device_name : "",
			event->forced ? " forced" : "");
}
