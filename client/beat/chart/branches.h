/* #RANDOM and #SWITCH: which lines of a chart count. */
#pragma once

#include "beat/chart/chart.h"

enum block_kind {
	BLOCK_RANDOM,
	BLOCK_IF,
	BLOCK_SWITCH,
};

struct block {
	enum block_kind kind;
	uint32_t value; /* the draw that it tests */
	bool open;	/* its lines count, if those around it do */
	bool done;	/* no later branch of it can open */
};

/* Start zeroed, but for the first two. */
struct branches {
	const struct chart_request *request;
	struct draws *drawn;

	bool skipping; /* lines do not count now */
	bool too_deep;
	int depth;
	struct block blocks[CHART_MAX_NESTING];
};

/* Takes a line after its '#'. False if it is no branching command. */
bool branches_follow(struct branches *branches, const char *line);
