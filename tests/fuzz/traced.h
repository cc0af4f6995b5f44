/*
 * Runs three texts through the parsers and the mapper, as vpadd --trace does.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum input_role {
	AS_CONFIG,
	AS_RECORDING,
	AS_DATABASE,
};

/* The other two texts are sound ones that use most features. */
void trace_with(enum input_role role, const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
