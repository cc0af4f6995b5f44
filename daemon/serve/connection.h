/* Frames one socket's requests and replies, never blocking. */
#pragma once

#include "loop.h"
#include "protocol.h"
#include "wire.h"

struct connection {
	struct watch watch;
	enum {
		CONNECTION_READING,
		CONNECTION_HOLDING, /* a request awaits its reply */
		CONNECTION_WRITING,
	} state;
	struct message_header header;
	struct bytes body;
	size_t done; /* bytes of the message read or written */
	struct bytes reply;
	int fds[FD_COUNT]; /* to go with the reply, or -1 */
};

int connection_init(struct connection *connection, int fd,
		    void (*ready)(void *data), void *data);

/* Leaves the socket open. */
void connection_finish(struct connection *connection);

/*
 * Goes on reading or writing. Returns 1 when `header` and `body` hold a new
 * request, 0 if there is none, or a negative errno if the client must go.
 */
int connection_step(struct connection *connection);

/* Starts sending `reply`; after that, the next request is read. */
int connection_reply(struct connection *connection);

/* A failed request's reply. */
struct bytes failure_reply(int error, const char *message);

/* Says why to a socket that is about to be closed. */
void refuse(int fd, int error, const char *message);
