/* What vpad-beat does with no terminal and no daemon. */
#pragma once

#include "beat/library/performance.h"

bool report_notes(const struct booking *booking, struct problem *problem);
bool report_info(const struct booking *booking, struct problem *problem);
bool report_scores(const struct booking *booking, struct problem *problem);

/* Writes the sound of an autoplay or a replay, and prints its result. */
bool render(const struct booking *booking, const char *path,
	    struct problem *problem);

/* One line. */
void print_score(const struct score *score);
