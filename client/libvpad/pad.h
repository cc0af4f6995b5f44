/* The inside of struct vpad. */
#pragma once

#include <linux/futex.h>

#include "channel.h"
#include "frame.h"

/* What the daemon layers over its own files. */
struct texts {
	char *game;
	char *user_path;
	struct bytes user;
	char *database_path;
	struct bytes database;
	char *database_lines;
};

struct vpad {
	/* What an idle update looks at. */
	const struct segment *segment;
	struct doorbell *doorbell;
	bool busy; /* the next update has work even if nothing is new */
	struct frame frame;

	bool connected;	       /* as the game was last told */
	bool wants_claim;      /* when the daemon is back */
	bool claim_overridden; /* by the game, since the daemon died */
	unsigned watch;
	struct channel channel;
	int bell;
	int64_t retry_at;

	/* Behind vpad_fd(), once it has been asked for; else -1. */
	int epoll, timer;
	bool armed, timer_set;
	int bytes_owed;

	char *name, *socket;
	struct texts texts;
	struct bytes journal; /* unsaved edits: rebind/settings.c */
};

static inline bool daemon_is_alive(const struct vpad *pad)
{
	return pad->doorbell && pad->channel.fd >= 0 &&
	       atomic_load(&pad->doorbell->life) & FUTEX_TID_MASK;
}

/*
 * Sends the finished writer's message and waits. Returns 0 with the reply in
 * pad->channel.reply, or a negative errno.
 */
int pad_request(struct vpad *pad, struct wire_writer *writer,
		enum request request);

/* Sends pad->texts again. After an error the daemon keeps the old ones. */
int pad_configure(struct vpad *pad);

/* Lets go of a dead daemon's memory. */
void pad_detach(struct vpad *pad);

/* Goes on reconnecting, without waiting. True once the memory is mapped. */
bool pad_reconnect(struct vpad *pad);

/* What keeps vpad_fd() true: wait.c. */
void poller_drain(struct vpad *pad);
void poller_watch_bell(struct vpad *pad, bool watch);
void poller_wake_at(struct vpad *pad, int64_t deadline);
