/* Collects "FILE:LINE: cause" lines, safe to print. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/macros.h"

struct place {
	const char *file;
	int line; /* 0 for the file as a whole */
};

struct report {
	FILE *out;
	int limit; /* errors after which parsing stops */
	bool warn; /* also print what is valid but unlikely to be meant */
	int errors;
};

/* Returns false, so that a failing parser can return it. */
bool report_error(struct report *report, struct place place, const char *format,
		  ...) PRINTF_LIKE(3, 4);
void report_warning(struct report *report, struct place place,
		    const char *format, ...) PRINTF_LIKE(3, 4);

static inline bool report_full(const struct report *report)
{
	return report->errors > report->limit;
}
