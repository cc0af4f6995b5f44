#include "config.h"

#include <stdlib.h>

#include "control.h"

/* Keys, then relative axes, then absolute ones: the order of the wires. */
enum {
	FIRST_RELATIVE = KEY_CNT,
	FIRST_ABSOLUTE = FIRST_RELATIVE + REL_CNT,
	INPUT_COUNT = FIRST_ABSOLUTE + ABS_CNT,
};

struct timed {
	struct binding binding;
	struct timed *next; /* in the feed's list of timers */
	bool listed;
};

struct feed {
	struct mapper *mapper;
	int64_t deadline; /* no timer is earlier */
	struct timed *timers;
	bool binds[2]; /* by need of the claim */
	int count;
	/* An input's bindings run from its start to the next one's. */
	uint16_t starts[INPUT_COUNT + 2];
	struct timed bindings[];
};

/* INPUT_COUNT, which has no bindings, for anything else. */
static unsigned input_number(unsigned type, unsigned code)
{
	if (type == EV_KEY && code < KEY_CNT)
		return code;
	if (type == EV_ABS && code < ABS_CNT)
		return FIRST_ABSOLUTE + code;
	if (type == EV_REL && code < REL_CNT)
		return FIRST_RELATIVE + code;
	return INPUT_COUNT;
}

static void add_binding(struct feed *feed, const struct plan *plan,
			struct wire wire, int device)
{
	struct binding *binding = &feed->bindings[feed->count++].binding;

	binding->wire = wire;
	binding->cause = (struct cause){ (uint16_t)device,
					 record_input(wire.type, wire.code) };
	binding->control = feed->mapper->controls[plan->indices[wire.control]];
	binding_init(binding);
	feed->binds[wire.needs_claim] = true;
	feed->starts[input_number(wire.type, wire.code) + 1]++;
}

struct feed *feed_create(struct mapper *mapper, const struct plan *plan,
			 const struct hardware *hardware, int device)
{
	struct wire *wires;
	int count = wiring_build(plan->pad, plan->database, hardware, &wires);
	struct feed *feed = NULL;

	if (count >= 0)
		feed = calloc(1, sizeof(*feed) + count * sizeof(struct timed));
	if (feed) {
		feed->mapper = mapper;
		feed->deadline = NEVER;
		for (int i = 0; i < count; i++)
			add_binding(feed, plan, wires[i], device);
		for (int input = 0; input <= INPUT_COUNT; input++)
			feed->starts[input + 1] += feed->starts[input];
	}
	free(wires);
	return feed;
}

void feed_destroy(struct feed *feed)
{
	free(feed);
}

bool feed_binds(const struct feed *feed, bool needing_claim)
{
	return feed->binds[needing_claim];
}

bool feed_binds_input(const struct feed *feed, unsigned type, unsigned code)
{
	unsigned input = input_number(type, code);

	return feed->starts[input] != feed->starts[input + 1];
}

const struct wire *feed_wire(const struct feed *feed, int index)
{
	return index < feed->count ? &feed->bindings[index].binding.wire : NULL;
}

static void watch_deadline(struct feed *feed, struct timed *timed)
{
	int64_t deadline = timed->binding.state.deadline;

	if (deadline == NEVER)
		return;
	if (deadline < feed->deadline)
		feed->deadline = deadline;
	if (!timed->listed) {
		timed->listed = true;
		timed->next = feed->timers;
		feed->timers = timed;
	}
}

int64_t feed_deadline(const struct feed *feed)
{
	return feed->deadline;
}

/*
 * An edge that debounce held back keeps its own time, as far as order allows.
 */
static int64_t expiry_time(const struct binding *binding, int64_t latest)
{
	const struct binding_state *state = &binding->state;

	if (state->raw == state->down || latest > state->deadline)
		return state->deadline;
	return state->changed > latest ? state->changed : latest;
}

static void expire_earliest(struct feed *feed)
{
	struct timed *timers = feed->timers;
	int64_t due = feed->deadline, time = INT64_MIN;

	feed->timers = NULL;
	feed->deadline = NEVER;
	for (struct timed *timed; (timed = timers);) {
		timers = timed->next;
		timed->listed = false;
		if (timed->binding.state.deadline <= due) {
			int64_t own = expiry_time(&timed->binding,
						  feed->mapper->latest);

			time = own > time ? own : time;
			binding_expire(&timed->binding);
		}
		watch_deadline(feed, timed);
	}
	controls_evaluate(feed->mapper, time, false);
}

OUT_OF_LINE void feed_expire(struct feed *feed, int64_t now)
{
	while (feed->deadline <= now)
		expire_earliest(feed);
}

void feed_packet(struct feed *feed, const struct packet *packet, bool claimed)
{
	const struct input_event *event = packet->events;
	const struct input_event *end = event + packet->count;
	int64_t time = packet->time;

	if (feed->deadline <= time)
		feed_expire(feed, time);
	for (; event < end; event++) {
		const uint16_t *start =
			&feed->starts[input_number(event->type, event->code)];
		struct timed *timed = feed->bindings + start[0];

		if (event->value == KEY_VALUE_REPEAT && event->type == EV_KEY)
			continue;
		for (int left = start[1] - start[0]; left; left--, timed++) {
			if (!claimed && timed->binding.wire.needs_claim)
				break;
			binding_report(&timed->binding, event->value, time);
			watch_deadline(feed, timed);
		}
	}
	controls_evaluate(feed->mapper, time, false);
}

static bool same_binding(const struct binding *a, const struct binding *b)
{
	return a->control == b->control && a->wire.suffix == b->wire.suffix &&
	       a->wire.keep == b->wire.keep && a->wire.sign == b->wire.sign &&
	       a->wire.exact == b->wire.exact &&
	       a->wire.minimum == b->wire.minimum &&
	       a->wire.rest_low == b->wire.rest_low &&
	       a->wire.rest_high == b->wire.rest_high &&
	       a->wire.maximum == b->wire.maximum;
}

static const struct binding *find_same(const struct feed *feed,
				       const struct binding *binding)
{
	unsigned input = input_number(binding->wire.type, binding->wire.code);

	for (unsigned i = feed->starts[input]; i < feed->starts[input + 1]; i++)
		if (same_binding(&feed->bindings[i].binding, binding))
			return &feed->bindings[i].binding;
	return NULL;
}

void feed_plug(struct feed *feed, struct feed *old,
	       const struct input_state *state, bool claimed)
{
	for (int i = 0; i < feed->count; i++) {
		struct binding *binding = &feed->bindings[i].binding;

		binding_plug(binding, old ? find_same(old, binding) : NULL,
			     claimed || !binding->wire.needs_claim ? state
								   : NULL);
		watch_deadline(feed, &feed->bindings[i]);
	}
	if (old)
		feed_unplug(old);
}

void feed_unplug(struct feed *feed)
{
	/* Backwards, as each control's list of bindings runs. */
	for (int i = feed->count - 1; i >= 0; i--)
		binding_unplug(&feed->bindings[i].binding);
}

void feed_unclaim(struct feed *feed)
{
	for (int i = 0; i < feed->count; i++)
		if (feed->bindings[i].binding.wire.needs_claim)
			binding_rest(&feed->bindings[i].binding);
}
