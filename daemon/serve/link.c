#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "access.h"
#include "link.h"
#include "server.h"

static void tell(struct link *link, enum vpad_event_type type, int64_t now)
{
	struct record record = { .time = now,
				 .type = (uint8_t)type,
				 .cause.device = link->device_id };

	publisher_event(&link->client->publisher, record,
			link->device->hardware.name);
}

static bool is_claimed(const struct link *link)
{
	return link->client->claimed_since != NEVER;
}

/* What a device held before it was grabbed went to the desktop. */
static void plug(struct link *link, struct feed *feed, struct feed *old)
{
	const struct device *device = link->device;

	if (old && link->openings != device->openings) {
		feed_unplug(old);
		old = NULL;
	}
	link->openings = device->openings;
	feed_plug(feed, old, &device->input,
		  is_claimed(link) && device->grabbed_since != NEVER &&
			  (link->live || link->client->joined_claim));
}

static void stop(struct link *link)
{
	struct link **place = &link->device->links;

	while (*place != link)
		place = &(*place)->next_on_device;
	*place = link->next_on_device;
	link->live = false;
}

/* `place` is where the client's list points to it. */
static void drop(struct link **place)
{
	struct link *link = *place;
	struct client *client = link->client;

	pthread_mutex_lock(&device_lock);
	if (link->live) {
		int64_t now = loop_now();

		stop(link);
		feed_unplug(link->feed);
		mapper_settle(client->mapper, now);
		tell(link, VPAD_EVENT_DISCONNECT, now);
		publisher_flush(&client->publisher);
	}
	*place = link->next;
	pthread_mutex_unlock(&device_lock);
	feed_destroy(link->feed);
	free(link);
}

void links_destroy(struct client *client)
{
	while (client->links)
		drop(&client->links);
}

static bool build(struct link *link, const struct plan *plan)
{
	link->fresh = feed_create(link->client->mapper, plan,
				  &link->device->hardware, link->device_id);
	return link->fresh;
}

/* Leaves the old feeds in `fresh`, to be freed outside the lock. */
static void swap_feeds(struct client *client, const struct plan *new_plan)
{
	pthread_mutex_lock(&device_lock);
	int64_t now = loop_now();

	if (new_plan)
		mapper_adopt(client->mapper, new_plan, now);
	for (struct link *link = client->links; link; link = link->next) {
		struct feed *old = link->feed;

		if (!link->fresh)
			continue;
		if (link->live)
			plug(link, link->fresh, old);
		link->feed = link->fresh;
		link->fresh = old;
		link->revision = link->device->revision;
	}
	mapper_settle(client->mapper, now);
	publisher_flush(&client->publisher);
	pthread_mutex_unlock(&device_lock);
}

static void free_fresh(struct client *client)
{
	for (struct link *link = client->links; link; link = link->next) {
		feed_destroy(link->fresh);
		link->fresh = NULL;
	}
}

int links_replan(struct client *client, const struct plan *plan)
{
	bool built = true;

	for (struct link *link = client->links; link; link = link->next)
		built = built && build(link, plan);
	if (built)
		swap_feeds(client, plan);
	free_fresh(client);
	return built ? 0 : -ENOMEM;
}

static void add(struct client *client, struct device *device)
{
	struct link **place = &client->links;

	for (; *place; place = &(*place)->next)
		if ((*place)->device == device)
			return;
	if (!access_may_read(client->server->access, client->peer.uid,
			     device->seat))
		return;

	struct link *link = malloc(sizeof(*link));
	if (!link)
		return;
	*link = (struct link){ .client = client,
			       .device = device,
			       .device_id = device->id,
			       .revision = device->revision };
	if (!build(link, &client->plan)) {
		free(link);
		return;
	}
	link->feed = link->fresh;
	link->fresh = NULL;
	pthread_mutex_lock(&device_lock);
	*place = link;
	pthread_mutex_unlock(&device_lock);
}

static bool still_holds(const struct link *link)
{
	const struct server *server = link->client->server;

	return link->device->present && link->device->id == link->device_id &&
	       (!server->access_changed ||
		access_may_read(server->access, link->client->peer.uid,
				link->device->seat));
}

void links_update(struct client *client)
{
	struct device *device;
	bool rebuilt = false;

	for (struct link **place = &client->links, *link; (link = *place);) {
		if (!still_holds(link)) {
			drop(place);
			continue;
		}
		if (link->revision != link->device->revision)
			rebuilt |= build(link, &client->plan);
		place = &link->next;
	}
	if (rebuilt) {
		swap_feeds(client, NULL);
		free_fresh(client);
	}
	TAILQ_FOREACH(device, &devices, entry)
		if (device->present)
			add(client, device);
}

static bool feeds_without_claim(const struct link *link)
{
	return feed_binds(link->feed, false) ||
	       (link->client->watch & VPAD_WATCH_RAW &&
		link->device->hardware.kinds & VPAD_DEVICE_JOYSTICK);
}

static bool feeds_under_claim(const struct link *link)
{
	const struct hardware *hardware = &link->device->hardware;
	unsigned watch = link->client->watch;

	if (!is_claimed(link))
		return false;
	return feed_binds(link->feed, true) ||
	       (watch & VPAD_WATCH_RAW &&
		(hardware_types(hardware) ||
		 (watch & VPAD_WATCH_MICE &&
		  hardware->kinds & VPAD_DEVICE_MOUSE)));
}

static enum device_need need_of(const struct link *link)
{
	const struct client *client = link->client;
	const struct hardware *hardware = &link->device->hardware;
	bool types = hardware_types(hardware);
	bool points = hardware->kinds & VPAD_DEVICE_MOUSE;

	/* A recording plays from the first game on, whatever its pad binds. */
	if (device_is_recording(link->device))
		return client->pad_name || client->watch ? NEED_READ
							 : NEED_NOTHING;
	if (!link->device->readable)
		return NEED_NOTHING;
	if (feeds_under_claim(link) || (is_claimed(link) && types && !points))
		return NEED_GRAB;
	/* Only the claim may take from the desktop what types or points. */
	if (feeds_without_claim(link))
		return client->watch & VPAD_WATCH_EXCLUSIVE && !types &&
				       !points && !client->server->suspending
			       ? NEED_GRAB
			       : NEED_READ;
	if ((is_claimed(link) && hardware_has(hardware, EV_KEY, KEY_ESC)) ||
	    (link->device->awaits_press && client->pad_name))
		return NEED_READ;
	return NEED_NOTHING;
}

static bool is_caught_up(const struct link *link)
{
	const struct device *device = link->device;

	return device_is_recording(device) ||
	       (device->served >= link->need &&
		(device->answered || device->ask != ASK_OPEN));
}

static bool is_ready(const struct link *link)
{
	return link->need && is_caught_up(link) &&
	       link->device->state != VPAD_DEVICE_DENIED &&
	       (feeds_without_claim(link) || feeds_under_claim(link));
}

void links_start(struct client *client)
{
	for (struct link *link = client->links; link; link = link->next) {
		link->need = need_of(link);
		if (link->live || !is_ready(link))
			continue;

		int64_t now = loop_now();
		tell(link, VPAD_EVENT_CONNECT, now);
		plug(link, link->feed, NULL);
		mapper_settle(client->mapper, now);
		link->live = true;
		link->next_on_device = link->device->links;
		link->device->links = link;
	}
	client->joined_claim = false;
	publisher_flush(&client->publisher);
}

bool links_settled(const struct client *client)
{
	for (const struct link *link = client->links; link; link = link->next) {
		const struct device *device = link->device;

		if (!is_caught_up(link) ||
		    (device->served == NEED_GRAB && device->need != NEED_GRAB))
			return false;
	}
	return true;
}
