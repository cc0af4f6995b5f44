#pragma once

#include "common/macros.h"

/* Sets the text of vpad_error() and returns -code. */
int fail(int code, const char *format, ...) PRINTF_LIKE(2, 3);
