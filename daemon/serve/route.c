#include "config.h"

#include "link.h"
#include "route.h"

/* Whether a keystroke of this time went to this client and to nobody else. */
static bool is_exclusive(const struct device *device, const struct link *link,
			 int64_t time)
{
	return time > device->grabbed_since &&
	       time > link->client->claimed_since;
}

static bool is_shown(const struct device *device,
		     const struct input_event *event, bool claimed)
{
	if (event->type == EV_KEY &&
	    (event->code == KEY_ESC || event->value == KEY_VALUE_REPEAT))
		return false;
	return claimed || !hardware_needs_claim(&device->hardware, event->type,
						event->code);
}

static OUT_OF_LINE void route_raw(const struct device *device,
				  struct link *link,
				  const struct packet *packet, bool claimed)
{
	struct publisher *publisher = &link->client->publisher;
	struct record record = { .time = packet->time,
				 .type = VPAD_EVENT_RAW,
				 .cause.device = link->device_id };
	const struct record end = record;
	bool any = false;

	for (size_t i = 0; i < packet->count; i++) {
		const struct input_event *event = &packet->events[i];

		if (!is_shown(device, event, claimed))
			continue;
		record.cause.input = record_input(event->type, event->code);
		record.value = event->value;
		publisher_event(publisher, record, NULL);
		any = true;
	}
	/* An empty packet would still give away the rhythm of typing. */
	if (any)
		publisher_event(publisher, end, NULL);
}

static int64_t sooner_deadline(const struct link *link, int64_t deadline)
{
	int64_t own = feed_deadline(link->feed);
	return own < deadline ? own : deadline;
}

int64_t route_packet(struct device *device, const struct packet *packet)
{
	int64_t deadline = NEVER;

	for (struct link *link = device->links; link;
	     link = link->next_on_device) {
		bool claimed = is_exclusive(device, link, packet->time);

		feed_packet(link->feed, packet, claimed);
		if (link->client->watch & VPAD_WATCH_RAW)
			route_raw(device, link, packet, claimed);
		/* Waking is the dear part, so a backlog shares one. */
		if (packet->followed)
			publisher_flush_if_full(&link->client->publisher);
		else
			publisher_flush(&link->client->publisher);
		deadline = sooner_deadline(link, deadline);
	}
	return deadline;
}

int64_t route_expiry(struct device *device, int64_t now)
{
	int64_t deadline = NEVER;

	for (struct link *link = device->links; link;
	     link = link->next_on_device) {
		feed_expire(link->feed, now);
		publisher_flush(&link->client->publisher);
		deadline = sooner_deadline(link, deadline);
	}
	return deadline;
}

void route_gap(struct device *device, int64_t time)
{
	for (struct link *link = device->links; link;
	     link = link->next_on_device) {
		struct record gap = { .time = time,
				      .type = VPAD_EVENT_GAP,
				      .cause.device = link->device_id };

		if (!(device->hardware.kinds & VPAD_DEVICE_JOYSTICK) &&
		    !is_exclusive(device, link, time))
			continue;
		feed_expire(link->feed, time);
		publisher_event(&link->client->publisher, gap, NULL);
		publisher_flush(&link->client->publisher);
	}
}
