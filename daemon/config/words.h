/* Picks one of a few fixed words, in any letter case. */
#pragma once

#include "report.h"

/* The word's index, or -1. */
int word_index(const char *word, const char *const *words, int count);

/* The same, but reports an unknown `what` with the choices. */
int word_choose(const char *what, const char *word, const char *const *words,
		int count, struct place place, struct report *report);
