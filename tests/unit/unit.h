#pragma once

#include <check.h>

/* Each test program defines this; main.c runs the case that it fills. */
void add_tests(TCase *tests);
