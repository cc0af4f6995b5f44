/* Lines on standard error, at a bounded rate. Never pass a key code. */
#pragma once

#include "common/macros.h"

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);
