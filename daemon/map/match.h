/* Which devices the DEVICE of a source stands for. */
#pragma once

#include "config/selector.h"
#include "hardware.h"

/* Sets matches[i] for each selector. */
void selectors_match(const struct selectors *selectors,
		     const struct hardware *hardware, bool *matches);
