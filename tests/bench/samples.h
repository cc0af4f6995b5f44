/* Timings that several processes share. */
#pragma once

#include <err.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "common/clock.h"

enum {
	MAX_SAMPLES = 20000,
};

struct samples {
	_Atomic int ready;
	_Atomic int64_t sent_at;
	_Atomic int count;
	int64_t values[MAX_SAMPLES];
};

static inline struct samples *samples_create(void)
{
	void *memory =
		mmap(NULL, sizeof(struct samples), PROT_READ | PROT_WRITE,
		     MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

	if (memory == MAP_FAILED)
		err(EXIT_FAILURE, "mmap");
	return memory;
}

/* Adds the time from `sent_at` to `now`. */
static inline void samples_add(struct samples *samples, int64_t now)
{
	if (samples->count < MAX_SAMPLES) {
		samples->values[samples->count] = now - samples->sent_at;
		samples->count++;
	}
}

static inline int samples_order(const void *a, const void *b)
{
	const int64_t *x = a, *y = b;

	return (*x > *y) - (*x < *y);
}

static inline int64_t samples_quantile(struct samples *samples, double quantile)
{
	if (!samples->count)
		errx(EXIT_FAILURE, "nothing arrived");
	qsort(samples->values, samples->count, sizeof(int64_t), samples_order);
	return samples->values[(int)(quantile * samples->count)];
}
