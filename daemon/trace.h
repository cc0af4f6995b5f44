/* vpadd --trace: the mapper on recordings alone, in their own time. */
#pragma once

#include "config/layers.h"

/* Prints the events; false after reporting an error. */
bool trace(const struct layers *layers, const char *pad_name,
	   const char *const *paths, int count, struct report *report);
