#include "config.h"

#include <stdarg.h>

#include "printable.h"
#include "report.h"

static PRINTF_LIKE(4, 0) void print(struct report *report, struct place place,
				    const char *prefix, const char *format,
				    va_list arguments)
{
	char file[1024], cause[512];

	snprintf(file, sizeof(file), place.line ? "%s:%d" : "%s", place.file,
		 place.line);
	vsnprintf(cause, sizeof(cause), format, arguments);
	make_printable(file);
	make_printable(cause);
	fprintf(report->out, "%s: %s%s\n", file, prefix, cause);
}

bool report_error(struct report *report, struct place place, const char *format,
		  ...)
{
	va_list arguments;

	if (report_full(report))
		return false;
	report->errors++;
	va_start(arguments, format);
	print(report, place,
	      report_full(report) ? "too many errors, stopping at: " : "",
	      format, arguments);
	va_end(arguments);
	return false;
}

void report_warning(struct report *report, struct place place,
		    const char *format, ...)
{
	va_list arguments;

	if (!report->warn)
		return;
	va_start(arguments, format);
	print(report, place, "warning: ", format, arguments);
	va_end(arguments);
}
