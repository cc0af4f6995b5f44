/* Memory, messages and random numbers for every part of the game. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h>

#include "common/macros.h"

#define CLAMP(value, low, high) MAX(low, MIN(value, high))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* These end the program when memory runs out. allocate() zeroes. */
void *allocate(size_t count, size_t size);
void *reallocate(void *array, size_t count, size_t size);
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2);
char *copy_text(const char *text);

/* Makes room for element `count` of an array that only APPEND has filled. */
static inline void *make_room(void *array, size_t count, size_t size)
{
	if (count & (count - 1))
		return array;
	return reallocate(array, count ? 2 * count : 1, size);
}

#define APPEND(array, count, ...)                                              \
	((array) = make_room(array, count, sizeof(*(array))),                  \
	 (array)[(count)++] = __VA_ARGS__)

/* qsort(), for an array that may be NULL when empty. */
void sort(void *array, size_t count, size_t size,
	  int (*compare)(const void *, const void *));

/* Replaces control codes in UTF-8 text, and returns it. */
char *make_printable(char *text);

/* A printable sentence for the player; empty while all is well. */
struct problem {
	char text[640];
};

/* Sets the sentence and returns false. */
bool fail(struct problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

/* 0 to limit - 1, from and to erand48()'s state. */
uint32_t random_below(unsigned short state[3], uint32_t limit);
