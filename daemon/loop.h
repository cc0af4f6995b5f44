/* The main thread's event loop. There is one, for the life of the process. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The caller owns it, and may remove and free any watch from a callback. */
struct watch {
	int fd;
	void (*ready)(void *data);
	void *data;
};

/* These return 0 or a negative errno. `events` are epoll's. */
int loop_init(void);
int loop_add(struct watch *watch, uint32_t events);
int loop_change(struct watch *watch, uint32_t events);
void loop_remove(struct watch *watch);

/* Sleeps until one watch is ready, and calls it. */
void loop_dispatch(void);

/* CLOCK_MONOTONIC, in nanoseconds. */
int64_t loop_now(void);

struct timer {
	struct watch watch;
	void (*expired)(void *data);
	void *data;
};

int timer_init(struct timer *timer, void (*expired)(void *data), void *data);

/* Sets the one deadline, or clears it with NEVER. Any thread may call it. */
void timer_set(struct timer *timer, int64_t deadline);
