#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "config/label.h"
#include "config/printable.h"
#include "link.h"
#include "listing.h"
#include "map/wiring.h"
#include "server.h"

static void put_printable(struct wire_writer *reply, const char *text)
{
	char copy[4096];

	snprintf(copy, sizeof(copy), "%s", text);
	make_printable(copy);
	wire_put_string(reply, copy);
}

void list_pads(const struct client *client, struct wire_writer *reply)
{
	const struct section *sections[MAX_PADS];
	/* The layers were checked, so this reports nothing. */
	int count = layers_sections(&client->server->config.layers, SECTION_PAD,
				    sections, MAX_PADS,
				    &(struct report){ .out = stderr });

	wire_put_number(reply, count);
	for (int i = 0; i < count; i++)
		wire_put_string(reply, sections[i]->name);
}

/* A bit for each axis that feeds a .spin. */
struct spun {
	uint64_t absolute, relative;
};

static struct spun find_spun(const struct feed *feed)
{
	struct spun spun = { 0 };
	const struct wire *wire;

	for (int i = 0; (wire = feed_wire(feed, i)); i++)
		if (wire->suffix == SUFFIX_SPIN && wire->type != EV_KEY)
			set_bit(wire->type == EV_ABS ? &spun.absolute
						     : &spun.relative,
				wire->code, true);
	return spun;
}

struct spelling {
	const char *name, *label;
	char text[];
};

/* Spelling would be most of a list's cost, so each is kept once it is made. */
static const struct spelling *spell(const struct source *source)
{
	static const struct spelling unknown = { "", "" };
	static struct spelling *kept[EV_ABS + 1][KEY_CNT];
	struct spelling **place = &kept[source->type][source->code];
	char name[64], label[128];

	if (*place)
		return *place;
	source_spell_code(source, name, sizeof(name));
	label_code(source, label, sizeof(label));

	size_t name_size = strlen(name) + 1, label_size = strlen(label) + 1;
	struct spelling *made = malloc(sizeof(*made) + name_size + label_size);
	if (!made)
		return &unknown;
	made->name = memcpy(made->text, name, name_size);
	made->label = memcpy(made->text + name_size, label, label_size);
	return *place = made;
}

static void put_input(const struct link *link, const struct input_state *state,
		      const struct spun *spun, unsigned type, unsigned code,
		      struct wire_writer *reply)
{
	const struct hardware *hardware = &link->device->hardware;
	bool secret = hardware_needs_claim(hardware, type, code);
	int number = type == EV_KEY && !secret
			     ? hardware_button_number(hardware, code)
			     : 0;
	struct source source = { .form = number ? SOURCE_BUTTON : SOURCE_CODE,
				 .type = number ? 0 : type,
				 .code = number ? (unsigned)number : code };
	const struct spelling *spelling = spell(&source);

	wire_put_number(reply, (int32_t)type);
	wire_put_number(reply, (int32_t)code);
	wire_put_string(reply, spelling->name);
	wire_put_string(reply, spelling->label);
	wire_put_number(reply, secret);
	wire_put_number(reply, feed_binds_input(link->feed, type, code));
	wire_put_number(reply, type != EV_KEY &&
				       has_bit(type == EV_ABS ? &spun->absolute
							      : &spun->relative,
					       code));
	wire_put_number(reply, secret		? 0
			       : type == EV_KEY ? has_bit(state->keys, code)
						: state->axes[code]);
	if (type != EV_ABS)
		return;
	wire_put_number(reply, hardware->axes[code].minimum);
	wire_put_number(reply, hardware->axes[code].maximum);
	wire_put_number(reply, hardware->axes[code].fuzz);
	wire_put_number(reply, hardware->axes[code].flat);
	wire_put_number(reply, hardware->axes[code].resolution);
}

static void put_inputs(const struct link *link, const struct input_state *state,
		       struct wire_writer *reply)
{
	const struct hardware *hardware = &link->device->hardware;
	struct spun spun = find_spun(link->feed);

	for (unsigned word = 0; word < ARRAY_LENGTH(hardware->keys); word++)
		for (uint64_t bits = hardware->keys[word]; bits;
		     bits &= bits - 1)
			put_input(link, state, &spun, EV_KEY,
				  64 * word + __builtin_ctzll(bits), reply);
	for (unsigned type = EV_REL; type <= EV_ABS; type++)
		for (unsigned code = 0; code < ABS_CNT; code++)
			if (hardware_has(hardware, type, code))
				put_input(link, state, &spun, type, code,
					  reply);
}

static int count_inputs(const struct hardware *hardware)
{
	int count =
		__builtin_popcountll(hardware->absolute) +
		__builtin_popcount(hardware->relative & ((1U << REL_CNT) - 1));

	for (size_t word = 0; word < ARRAY_LENGTH(hardware->keys); word++)
		count += __builtin_popcountll(hardware->keys[word]);
	return count;
}

static void put_device(const struct link *link, struct wire_writer *reply)
{
	const struct device *device = link->device;
	const struct hardware *hardware = &device->hardware;

	pthread_mutex_lock(&device_lock);
	struct input_state input = device->input;
	enum vpad_device_state state = device->state;
	pthread_mutex_unlock(&device_lock);

	/* WAITING would tell anyone but the claimant that a key is down. */
	if (state == VPAD_DEVICE_WAITING && link->need != NEED_GRAB)
		state = VPAD_DEVICE_GRABBED;
	if (state == VPAD_DEVICE_IDLE)
		input = (struct input_state){ 0 };
	wire_put_number(reply, device->id);
	wire_put_string(reply, hardware->name);
	wire_put_string(reply, hardware->phys);
	wire_put_string(reply, hardware->uniq);
	put_printable(reply, device->path);
	wire_put_number(reply, device_is_recording(device));
	wire_put_number(reply, hardware->id.bustype);
	wire_put_number(reply, hardware->id.vendor);
	wire_put_number(reply, hardware->id.product);
	wire_put_number(reply, hardware->id.version);
	wire_put_number(reply, (int32_t)hardware->properties);
	wire_put_number(reply, (int32_t)hardware->kinds);
	wire_put_number(reply, hardware->player);
	wire_put_number(reply, device->readable ? state : VPAD_DEVICE_DENIED);
	wire_put_number(reply, count_inputs(hardware));
	put_inputs(link, &input, reply);
}

void list_devices(const struct client *client, struct wire_writer *reply)
{
	int count = 0, inputs = 0;
	const struct link *link;

	for (link = client->links; link; link = link->next) {
		count++;
		inputs += count_inputs(&link->device->hardware);
	}
	wire_put_number(reply, count);
	wire_put_number(reply, inputs);
	for (link = client->links; link; link = link->next)
		put_device(link, reply);
}

static void put_binding(const struct plan *plan, const struct setting *setting,
			unsigned players, struct wire_writer *reply)
{
	const struct source *source = &setting->source;
	const struct selectors *selectors = &plan->pad->selectors;
	const struct entry *entry = setting->entry;

	wire_put_number(reply, plan->indices[setting->control]);
	wire_put_string(reply, entry->key);
	if (setting->has_source) {
		bool bare = source->selector == SELECTOR_KEYBOARD;
		char code[64], text[256];

		source_spell_code(source, code, sizeof(code));
		snprintf(text, sizeof(text), "%s%s%s",
			 bare ? "" : selectors->items[source->selector].name,
			 bare ? "" : ":", code);
		wire_put_string(reply, text);
		label_source(source, selectors, players, text, sizeof(text));
		wire_put_string(reply, text);
	} else {
		put_printable(reply, entry->value);
		put_printable(reply, entry->value);
	}
	wire_put_number(reply, suffix_is_option(setting->suffix));
	wire_put_number(reply, players != 0);
	put_printable(reply, entry->place.file);
	wire_put_number(reply, entry->place.line);
}

/* Sets the device's bit, as label_source() reads it, in each setting fed. */
static void mark_player(const struct link *link, unsigned *players)
{
	const struct wire *wire;

	for (int i = 0; (wire = feed_wire(link->feed, i)); i++)
		players[wire->setting] |= 1U << link->device->hardware.player;
}

int list_bindings(const struct client *client, struct wire_writer *reply)
{
	const struct pad *pad = client->plan.pad;
	unsigned *players = calloc(pad->setting_count + 1, sizeof(*players));

	if (!players)
		return -ENOMEM;
	for (const struct link *link = client->links; link; link = link->next)
		mark_player(link, players);
	wire_put_number(reply, pad->setting_count);
	for (int control = 0; control < pad->control_count; control++)
		for (int i = 0; i < pad->setting_count; i++)
			if (pad->settings[i].control == control)
				put_binding(&client->plan, &pad->settings[i],
					    players[i], reply);
	free(players);
	return 0;
}
