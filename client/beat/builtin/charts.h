/* The built-in song's charts, written out as BMS text on demand. */
#pragma once

#include "beat/support.h"

#define BUILTIN_PREFIX "builtin:"
#define BUILTIN_DEFAULT BUILTIN_PREFIX "7k-normal"

/* What stands for each chart's path, such as BUILTIN_DEFAULT; then NULL. */
const char *builtin_path(size_t index);

/* NULL if there is no such chart. Free it afterwards. */
char *builtin_chart(const char *path, size_t *size);
