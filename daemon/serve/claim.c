#include "config.h"

#include <errno.h>
#include <sys/param.h>

#include "access.h"
#include "claim.h"
#include "link.h"
#include "log.h"
#include "server.h"

#define ESCAPE_HOLD (2 * NS_PER_SECOND)
#define BAR_LENGTH (60 * NS_PER_SECOND)

static const struct {
	int error;
	const char *reason;
} refusals[] = {
	[CLAIM_INACTIVE] = { -EACCES,
			     "you are not the active user, so the keyboard is not yours now" },
	[CLAIM_LOCKED] = { -EACCES,
			   "the screen is locked; the keyboard can be claimed once it is unlocked" },
	[CLAIM_NO_ESCAPE] = { -ENODEV,
			      "no keyboard with an Escape key is attached, so nothing could end a claim; plug one in, or play on a joystick" },
	[CLAIM_UNREADABLE] = { -ENODEV,
			       "vpadd has no permission to read the keyboard; install the vpadd service, which has" },
	[CLAIM_TAKEN] = { -EBUSY,
			  "another program holds the keyboard claim; press Escape to end it" },
	[CLAIM_BARRED] = { -EPERM,
			   "Escape was held down, which bars keyboard claims for a minute" },
	[CLAIM_KEYBOARD_BUSY] = { -EBUSY,
				  "the keyboard is grabbed by another program; close that one first" },
	[CLAIM_KEYBOARD_FAILED] = { -ENODEV,
				    "vpadd could not open the keyboard; its log says why" },
};

static bool has_escape(const struct link *link)
{
	return hardware_has(&link->device->hardware, EV_KEY, KEY_ESC);
}

/* Root may read any seat, but its claim too is suspended by a user switch. */
static bool is_switched_away(struct client *client, const struct link *link)
{
	const char *seat = link->device->seat;
	uid_t active;

	if (client->peer.uid != 0 || !seat || strcmp(seat, "seat0") != 0 ||
	    !access_active_user(client->server->access, seat, &active))
		return false;
	if (!client->knows_claimed_from)
		client->claimed_from = active;
	client->knows_claimed_from = true;
	return active != client->claimed_from;
}

static enum claim_obstacle find_obstacle(struct client *client)
{
	struct access *access = client->server->access;
	enum claim_obstacle obstacle = CLAIM_NO_ESCAPE;

	for (const struct link *link = client->links; link; link = link->next) {
		if (link->device->readable &&
		    access_locked(access, link->device->seat))
			return CLAIM_LOCKED;
		if (is_switched_away(client, link))
			return CLAIM_INACTIVE;
		if (has_escape(link) && obstacle)
			obstacle = link->device->readable ? CLAIM_POSSIBLE
							  : CLAIM_UNREADABLE;
	}
	if (obstacle && access_refusal(access, client->peer.uid))
		return CLAIM_INACTIVE;
	return obstacle;
}

void claim_check(struct server *server)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry) {
		pthread_mutex_lock(&device_lock);
		bool wanted = client->wants_claim;
		pthread_mutex_unlock(&device_lock);

		if (wanted)
			client->obstacle = find_obstacle(client);
	}
}

static bool holds(const struct client *client)
{
	return client->claimed_since != NEVER;
}

static struct client *any_holder(const struct server *server)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry)
		if (holds(client))
			return client;
	return NULL;
}

static void show_status(struct client *client)
{
	publisher_status(
		&client->publisher,
		(client->heard_claim ? STATUS_CLAIMED : 0) |
			(client->wants_claim ? STATUS_CLAIM_WANTED : 0));
}

static void set_wanted(struct client *client, bool wanted)
{
	if (client->wants_claim == wanted)
		return;
	client->wants_claim = wanted;
	show_status(client);
}

static void tell(struct client *client, enum vpad_event_type type, int64_t time)
{
	client->heard_claim = type != VPAD_EVENT_UNCLAIM;
	show_status(client);
	publisher_event(&client->publisher,
			(struct record){ .time = time, .type = (uint8_t)type },
			NULL);
}

/* From here on no key flows; the devices are ungrabbed afterwards. */
static void end_claim(struct server *server, int64_t time)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry) {
		if (!holds(client))
			continue;
		client->claimed_since = NEVER;
		for (struct link *link = client->links; link; link = link->next)
			if (link->live)
				feed_unclaim(link->feed);
		mapper_settle(client->mapper, time);
		if (client->heard_claim)
			tell(client, VPAD_EVENT_UNCLAIM, time);
		publisher_flush(&client->publisher);
	}
}

void claim_cancel(struct server *server, int64_t time)
{
	struct client *client;

	/* A switched-away user has no links, and must not learn of it. */
	TAILQ_FOREACH(client, &server->clients, entry)
		if (client->links || holds(client))
			set_wanted(client, false);
	end_claim(server, time);
}

void claim_escape(struct server *server, int64_t time)
{
	struct client *client;

	if (!any_holder(server))
		return;
	TAILQ_FOREACH(client, &server->clients, entry) {
		if (holds(client) && !client->heard_claim)
			tell(client, VPAD_EVENT_CLAIM, time);
		if (holds(client))
			tell(client, VPAD_EVENT_ESCAPE, time);
	}
	claim_cancel(server, time);
}

static int64_t review_held_escape(struct server *server, int64_t now)
{
	int64_t next = NEVER;
	struct device *device;

	TAILQ_FOREACH(device, &devices, entry) {
		if (device->escape_since == NEVER)
			continue;
		if (now < device->escape_since + ESCAPE_HOLD) {
			next = MIN(next, device->escape_since + ESCAPE_HOLD);
			continue;
		}
		device->escape_since = NEVER;
		server->claims_barred_until = now + BAR_LENGTH;
		claim_escape(server, now);
		claim_cancel(server, now);
		log_info("Escape was held down: no claims for a minute");
	}
	return next;
}

/* One that wants the claim and can have it, among the holders or anyone. */
static struct client *claimant(const struct server *server, bool holding)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry)
		if (client->wants_claim && !client->obstacle &&
		    (!holding || holds(client)))
			return client;
	return NULL;
}

int64_t claim_review(struct server *server)
{
	int64_t now = loop_now(), next = review_held_escape(server, now);
	struct client *holder = claimant(server, true), *client;
	bool continuing = holder;

	if (!holder) {
		end_claim(server, now);
		holder = server->suspending ? NULL : claimant(server, false);
	}
	TAILQ_FOREACH(client, &server->clients, entry) {
		if (holder && client->mapper && !holds(client) &&
		    same_process(client, holder)) {
			client->claimed_since = now;
			client->joined_claim = continuing;
		}
	}
	return next;
}

/*
 * A keyboard that is grabbed elsewhere is silent, so its Escape is no way out.
 */
static enum claim_obstacle escape_obstacle(const struct client *client)
{
	enum claim_obstacle obstacle = CLAIM_KEYBOARD_FAILED;

	for (const struct link *link = client->links; link; link = link->next) {
		if (!has_escape(link) || !link->device->readable)
			continue;
		if (link->device->state == VPAD_DEVICE_BUSY)
			obstacle = CLAIM_KEYBOARD_BUSY;
		else if (link->device->state != VPAD_DEVICE_DENIED)
			return CLAIM_POSSIBLE;
	}
	return obstacle;
}

void claim_confirm(struct server *server)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry) {
		if (!holds(client) || !links_settled(client))
			continue;

		enum claim_obstacle obstacle = escape_obstacle(client);
		if (obstacle) {
			claim_request(client, false);
			client->obstacle = obstacle;
			devices_poke();
		} else if (!client->heard_claim) {
			tell(client, VPAD_EVENT_CLAIM, loop_now());
			publisher_flush(&client->publisher);
		}
	}
}

void claim_request(struct client *client, bool take)
{
	struct server *server = client->server;
	struct client *holder = any_holder(server), *other;

	client->obstacle = CLAIM_POSSIBLE;
	if (!take) {
		TAILQ_FOREACH(other, &server->clients, entry)
			if (same_process(other, client))
				set_wanted(other, false);
		if (holds(client))
			end_claim(server, loop_now());
	} else if (loop_now() < server->claims_barred_until) {
		client->obstacle = CLAIM_BARRED;
	} else if (holder && !same_process(holder, client)) {
		client->obstacle = CLAIM_TAKEN;
	} else {
		client->knows_claimed_from = false;
		set_wanted(client, true);
	}
}

int claim_outcome(const struct client *client, const char **reason)
{
	*reason = refusals[client->obstacle].reason;
	return refusals[client->obstacle].error;
}
