#include "config.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/support.h"

static void *checked(void *memory)
{
	if (!memory)
		errx(EXIT_FAILURE, "out of memory");
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return checked(calloc(MAX(count, 1), size));
}

void *reallocate(void *array, size_t count, size_t size)
{
	return checked(reallocarray(array, MAX(count, 1), size));
}

char *format_text(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);
	va_end(arguments);
	return checked(length < 0 ? NULL : text);
}

char *copy_text(const char *text)
{
	return checked(strdup(text));
}

void sort(void *array, size_t count, size_t size,
	  int (*compare)(const void *, const void *))
{
	if (count)
		qsort(array, count, size, compare);
}

char *make_printable(char *text)
{
	unsigned char *start = (unsigned char *)text;

	for (unsigned char *c = start; *c; c++) {
		bool c1 = *c >= 0x80 && *c < 0xa0;

		if (*c == '\t')
			*c = ' ';
		else if (c1 && c > start && c[-1] == 0xc2)
			c[-1] = *c = '?';
		else if (*c < ' ' || *c == 0x7f ||
			 (c1 && (c == start || c[-1] < 0x80)))
			*c = '?';
	}
	return text;
}

bool fail(struct problem *problem, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(problem->text, sizeof(problem->text), format, arguments);
	va_end(arguments);
	make_printable(problem->text);
	return false;
}

uint32_t random_below(unsigned short state[3], uint32_t limit)
{
	return (uint32_t)(erand48(state) * limit);
}
