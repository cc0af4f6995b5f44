/* Writes one connection's shared memory, and wakes its client. */
#pragma once

#include <linux/futex.h>
#include <stdbool.h>

#include "map/mapper.h"
#include "protocol.h"

struct publisher {
	struct segment *segment;
	struct doorbell *doorbell;
	uint64_t written, published;
	uint32_t turns, control_count;
	int bell;
	struct gamepad *gamepad; /* NULL unless asked for; not ours to free */
};

/* From the main thread: the kernel tells clients of that thread's death. */
int publishers_init(void);

/* Returns 0 with descriptors to send and close, or a negative errno. */
int publisher_open(struct publisher *publisher, int fds[FD_COUNT]);

/* To the client this is the daemon's death. Accepts one that never opened. */
void publisher_close(struct publisher *publisher);

/* Where a mapper is to send its records. */
struct mapper_output publisher_output(struct publisher *publisher);

/* Adds an event of the whole pad. Only a device's arrival has a name. */
void publisher_event(struct publisher *publisher, struct record record,
		     const char *name);
void publisher_status(struct publisher *publisher, uint32_t status);

/* Lets the client see what was written. No system call unless it waits. */
void publisher_flush(struct publisher *publisher);

/* The same, but only once enough is waiting that the ring could be at risk. */
void publisher_flush_if_full(struct publisher *publisher);
