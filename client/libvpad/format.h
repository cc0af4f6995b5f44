#pragma once

#include "vpad.h"

/* vpad_format_event(), for those who have the control's name and no pad. */
int format_event(const struct vpad_event *event, const char *control,
		 char *text, size_t size);
