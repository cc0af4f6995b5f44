#include "config.h"

#include <stdarg.h>
#include <stdio.h>

#include "failure.h"
#include "vpad.h"

static _Thread_local char message[2048];

int fail(int code, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	return -code;
}

const char *vpad_error(void)
{
	return message;
}
