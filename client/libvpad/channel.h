/*
 * The socket to the daemon: one request at a time, resumable, never blocking.
 */
#pragma once

#include "protocol.h"
#include "wire.h"

struct channel {
	int fd;		   /* -1 when closed */
	int fds[FD_COUNT]; /* those that came with the reply, or -1 */
	struct bytes request;
	size_t sent;
	struct message_header header;
	struct bytes reply;
	size_t received;
};

void channel_init(struct channel *channel);

/* These return a negative errno and set vpad_error() when they fail. */
int channel_connect(struct channel *channel, const char *path, bool wait);
void channel_close(struct channel *channel);

/* Takes the finished writer's message as the request in hand. */
int channel_begin(struct channel *channel, struct wire_writer *writer,
		  enum request request);

/*
 * Goes on with that request until the deadline. Returns 0 with its fields in
 * `reply`; the daemon's error; or -EINPROGRESS, to be called again. If the
 * channel breaks, it is closed.
 */
int channel_continue(struct channel *channel, int64_t deadline);

/* The same, until the daemon has clearly stopped answering. */
int channel_finish(struct channel *channel);
