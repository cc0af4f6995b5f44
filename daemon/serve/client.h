/* One connection's pad: its texts, its mapper and its shared memory. */
#pragma once

#include <sys/queue.h>
#include <sys/socket.h>

#include "claim.h"
#include "connection.h"
#include "publisher.h"

/* What the reply in hand is held back for. */
enum awaiting {
	AWAITING_NOTHING,
	AWAITING_DEVICES,
	AWAITING_CLAIM, /* whose outcome is the reply */
};

struct client {
	/* Shared with the readers, under device_lock. */
	struct publisher publisher;
	struct mapper *mapper; /* NULL until the pad is open */
	int64_t claimed_since; /* NEVER unless its process holds the claim */
	unsigned watch;	       /* vpad_watch bits */
	bool wants_claim;
	bool heard_claim;
	bool joined_claim; /* just now, so keys already down are its own */
	struct link *links;
	TAILQ_ENTRY(client) entry;

	/* The main thread's alone. */
	struct server *server;
	struct connection connection;
	struct ucred peer;
	char *pad_name;	     /* NULL for a tool with no pad */
	struct layers texts; /* its own */
	struct plan plan;
	size_t text_size;
	bool awaits_udev; /* to let the user read its new gamepad */
	enum claim_obstacle obstacle;
	uid_t claimed_from; /* who was at the keyboard when root asked */
	bool knows_claimed_from;
	enum awaiting awaiting;
	int64_t reply_by;
	int64_t paid_until; /* for the time that its requests took */
};

TAILQ_HEAD(client_list, client);

/*
 * Layers texts over the daemon's and makes the result the client's pad. On
 * success it takes `database`, unless that is the present one, and copies
 * `texts`. Else it changes nothing, reports, and returns a negative errno.
 */
int client_configure(struct client *client, const struct layers *texts,
		     struct gamepad_database *database, struct report *report);

/* Plugs its uinput gamepad in or out. Returns 0, or reports an error. */
int client_set_gamepad(struct client *client, bool wanted,
		       struct report *report);

/* Others can read a gamepad, so it rests unless its seat is the client's. */
void client_review_gamepad(struct client *client);

/* A process in another pid namespace has no pid here, and so no siblings. */
static inline bool same_process(const struct client *a, const struct client *b)
{
	return a == b || (a->peer.pid && a->peer.pid == b->peer.pid &&
			  a->peer.uid == b->peer.uid);
}

/* Takes the socket. NULL, with the socket closed, if that fails. */
struct client *client_create(struct server *server, int fd, struct ucred peer);
void client_destroy(struct client *client);
