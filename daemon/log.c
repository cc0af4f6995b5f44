#include "config.h"

#include <stdarg.h>
#include <stdio.h>

#include "config/printable.h"
#include "log.h"
#include "loop.h"

#define WINDOW (10 * NS_PER_SECOND)

enum {
	LINES_PER_WINDOW = 100,
};

/* Each level has its own, so that chatter cannot crowd out an error. */
struct budget {
	int64_t window_start;
	int lines;
};

static PRINTF_LIKE(3, 0) void print(struct budget *budget, const char *prefix,
				    const char *format, va_list arguments)
{
	char line[1024];
	int64_t now = loop_now();

	vsnprintf(line, sizeof(line), format, arguments);
	make_printable(line);
	flockfile(stderr);
	if (now - budget->window_start > WINDOW)
		*budget = (struct budget){ .window_start = now };
	if (budget->lines < LINES_PER_WINDOW)
		fprintf(stderr, "vpadd: %s%s%s\n", prefix, line,
			++budget->lines < LINES_PER_WINDOW
				? ""
				: " (too many lines; dropping the next few seconds')");
	funlockfile(stderr);
}

void log_info(const char *format, ...)
{
	static struct budget budget;
	va_list arguments;

	va_start(arguments, format);
	print(&budget, "", format, arguments);
	va_end(arguments);
}

void log_error(const char *format, ...)
{
	static struct budget budget;
	va_list arguments;

	va_start(arguments, format);
	print(&budget, "error: ", format, arguments);
	va_end(arguments);
}
