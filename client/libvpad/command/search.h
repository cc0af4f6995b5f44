/* Whether a link ends on a given input. It changes nothing. */
#pragma once

#include "move.h"

struct finding {
	bool found;
	bool old_side; /* only as it would read had the sides not changed */
	uint64_t first, last; /* the inputs that it spans */
	uint32_t members;     /* the buttons of its final chord */
	/* If not found: input up to this time could still complete it. */
	int64_t hope_ns;
};

struct finding search_link(const struct history *history,
			   const struct link *link, uint64_t end);
