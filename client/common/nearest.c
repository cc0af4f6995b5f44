#include "config.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "nearest.h"

enum {
	LONGEST = 64,
	/* A dropped letter is a likelier slip than a wrong or extra one. */
	COST_SLIP = 2,
	COST_EDIT = 3,
};

static bool same(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int edit_cost(const char *typed, int rows, const char *name, int columns)
{
	int cost[LONGEST + 1][LONGEST + 1];

	for (int j = 0; j <= columns; j++)
		cost[0][j] = j * COST_SLIP;
	for (int i = 1; i <= rows; i++) {
		cost[i][0] = i * COST_EDIT;
		for (int j = 1; j <= columns; j++) {
			int best = cost[i - 1][j - 1];

			if (!same(typed[i - 1], name[j - 1]))
				best += COST_EDIT;
			best = MIN(best, cost[i - 1][j] + COST_EDIT);
			best = MIN(best, cost[i][j - 1] + COST_SLIP);
			if (i > 1 && j > 1 && same(typed[i - 1], name[j - 2]) &&
			    same(typed[i - 2], name[j - 1]))
				best = MIN(best,
					   cost[i - 2][j - 2] + COST_SLIP);
			cost[i][j] = best;
		}
	}
	return cost[rows][columns];
}

void nearest_offer(struct nearest *nearest, const char *candidate)
{
	int typed = (int)strnlen(nearest->typed, LONGEST + 1);
	int length = (int)strnlen(candidate, LONGEST + 1);
	int edits = MIN(3, 1 + typed / 5);

	if (typed > LONGEST || length > LONGEST || abs(typed - length) > edits)
		return;

	int distance = edit_cost(nearest->typed, typed, candidate, length);
	if (distance <= edits * COST_EDIT &&
	    (!nearest->best || distance < nearest->distance)) {
		nearest->best = candidate;
		nearest->distance = distance;
	}
}

const char *nearest_hint(const struct nearest *nearest)
{
	static _Thread_local char hint[LONGEST + sizeof("; did you mean ?")];

	if (!nearest->best)
		return "";
	snprintf(hint, sizeof(hint), "; did you mean %s?", nearest->best);
	return hint;
}
