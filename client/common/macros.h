#pragma once

#include <stdint.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
/*
 * Keeps a branch out of line, so that a press does not pay for its registers.
 */
#define OUT_OF_LINE __attribute__((noinline))
/* The opposite: the path of a press, with no call but to those. */
#define FLATTENED __attribute__((flatten))

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)
/* The deadline of something that is not due. */
#define NEVER INT64_MAX
