#include "config.h"

#include "traced.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	trace_with(AS_CONFIG, data, size);
	return 0;
}
