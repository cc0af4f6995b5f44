/* CLOCK_MONOTONIC in nanoseconds. */
#pragma once

#include <time.h>

#include "macros.h"

static inline int64_t clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static inline struct timespec clock_timespec(int64_t ns)
{
	return (struct timespec){ ns / NS_PER_SECOND, ns % NS_PER_SECOND };
}

/* For an absolute timer, which NEVER disarms and any past time fires. */
static inline struct itimerspec clock_alarm(int64_t deadline)
{
	if (deadline == NEVER)
		return (struct itimerspec){ 0 };
	return (struct itimerspec){ .it_value = clock_timespec(
					    deadline > 0 ? deadline : 1) };
}
