/* Which process has the keyboard. Hold device_lock for all but the first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct client;
struct server;

enum claim_obstacle {
	CLAIM_POSSIBLE,
	/* These pass, and the claim is made then. */
	CLAIM_INACTIVE,
	CLAIM_LOCKED,
	CLAIM_NO_ESCAPE,
	CLAIM_UNREADABLE,
	/* After these, the client must ask again. */
	CLAIM_TAKEN,
	CLAIM_BARRED,
	CLAIM_KEYBOARD_BUSY,
	CLAIM_KEYBOARD_FAILED,
};

/* Notes each client's obstacle for claim_review(). It may wait for logind. */
void claim_check(struct server *server);

/* Begins and ends the claim as things now stand. Returns when to look again. */
int64_t claim_review(struct server *server);

/* Tells the holder of its claim once the keyboards are grabbed, or ends it. */
void claim_confirm(struct server *server);

void claim_request(struct client *client, bool take);

/* How a request turned out: 0, or a negative errno and why. */
int claim_outcome(const struct client *client, const char **reason);

/* These end the claim, and nobody's is restored. */
void claim_cancel(struct server *server, int64_t time);
void claim_escape(struct server *server, int64_t time);
