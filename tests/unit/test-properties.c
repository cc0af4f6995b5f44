/*
 * Random pads, random play, and devices, claims and configs that come and go.
 */
#include "config.h"

#include <math.h>
#include <stdlib.h>

#include "map/mapper.h"
#include "unit.h"

enum {
	SEEDS = 200,
	STEPS = 2000,
	DEVICES = 3,
	CONTROLS = 6,
};

#define PICK(array) ((array)[below(ARRAY_LENGTH(array))])

static const uint16_t keys[] = { KEY_A, KEY_B, BTN_SOUTH, BTN_EAST };
static const uint16_t axes[] = { ABS_X, ABS_Z, ABS_HAT0X };
static const uint16_t motions[] = { REL_X, REL_WHEEL };

struct device {
	struct hardware hardware;
	struct input_state state;
	struct feed *feed;
};

struct observed {
	struct record last;
	enum vpad_kind kind;
	bool held, announced;
};

static unsigned short seed[3];
static struct mapper *mapper;
static struct plan plan;
static struct device devices[DEVICES];
static struct observed controls[CONTROLS + 1];
static int64_t now;
static bool claimed;
static int presses;

static unsigned below(size_t limit)
{
	return nrand48(seed) % limit;
}

static void on_declare(void *data, int index, const char *name,
		       enum vpad_kind kind)
{
	ck_assert(!controls[index].held);
	controls[index].kind = kind;
}

/* Check's own assertions write to a file each time, which is slow. */
#define REQUIRE(truth) ((truth) ? (void)0 : ck_abort_msg("not %s", #truth))

static void on_record(void *data, const struct record *record)
{
	struct observed *control = &controls[record->control];
	bool heard = !(record->type & RECORD_SILENT);

	REQUIRE(record->time >= control->last.time && record->time <= now);
	control->last = *record;
	switch (record->type & RECORD_TYPE) {
	case VPAD_EVENT_PRESS:
		REQUIRE(!control->held && abs(record->state) == 1);
		control->held = true;
		control->announced = heard;
		presses += heard;
		break;
	case VPAD_EVENT_RELEASE:
		REQUIRE(control->held && control->announced == heard);
		control->held = false;
		break;
	default:
		REQUIRE(fabsf(record->x) <= 1 && fabsf(record->y) <= 1);
	}
}

static void on_turned(void *data, int index, double laps)
{
	REQUIRE(isfinite(laps));
}

static void write_key(FILE *text, int control, const char *suffix, bool spins)
{
	static const char *const whole_axes[] = {
		"joystick:ABS_X", "joystick1:ABS_Z~", "joystick:ABS_HAT0X",
		"mouse:REL_X",	  "mouse:REL_WHEEL",  "joystick:leftx",
	};
	static const char *const others[] = {
		"KEY_A",	   "KEY_B",	      "joystick:button1",
		"joystick2:east",  "joystick:ABS_X-", "joystick:lefttrigger",
		"joystick:dpleft", "mouse:REL_X-",
	};

	fprintf(text, "c%d%s = ", control, suffix);
	for (unsigned count = 1 + below(3); count; count--)
		fprintf(text, "%s,",
			spins || below(2) ? PICK(whole_axes) : PICK(others));
	fputc('\n', text);
}

static void write_pad(FILE *text)
{
	static const char *const suffixes[][6] = {
		{ "" },
		{ ".spin", ".cw", ".ccw" },
		{ ".left", ".right", ".up", ".x", ".y" },
		{ ".axis" },
	};
	static const char *const options[] = {
		"debounce = 0",	  "debounce = 30ms", "threshold = 100%",
		"threshold = 1%", "deadzone = 99%",  "rest = max",
		"rest = -7",	  "socd = last",     "socd = first",
		"off = keyboard",
	};

	fputs("[pad p]\nplain = KEY_A, joystick:BTN_SOUTH\n", text);
	for (int control = below(2); control < CONTROLS; control++) {
		for (const char *const *suffix = PICK(suffixes); *suffix;
		     suffix++)
			write_key(text, control, *suffix,
				  !strcmp(*suffix, ".spin"));
		fprintf(text, "c%d.%s\n", control, PICK(options));
	}
}

static void plug(struct device *device)
{
	struct feed *feed = feed_create(mapper, &plan, &device->hardware, 1);

	feed_plug(feed, device->feed, &device->state, claimed);
	feed_destroy(device->feed);
	device->feed = feed;
}

static void unplug(struct device *device)
{
	if (device->feed)
		feed_unplug(device->feed);
	feed_destroy(device->feed);
	device->feed = NULL;
}

static void plug_again(void)
{
	for (int i = 0; i < DEVICES; i++)
		if (devices[i].feed)
			plug(&devices[i]);
}

static void reload(void)
{
	struct report report = { .out = stderr, .limit = 10 };
	struct layers layers = { 0 };
	char *bytes;
	size_t size;
	FILE *text = open_memstream(&bytes, &size);

	write_pad(text);
	fclose(text);
	pad_free(plan.pad);
	ck_assert(layers_parse(&layers, "random", bytes, size, &report));
	ck_assert_int_eq(pad_build(&layers, 0, "p", &report, &plan.pad), 0);
	ck_assert_int_eq(mapper_prepare(mapper, &plan), 0);
	mapper_adopt(mapper, &plan, now);
	plug_again();
	layers_clear(&layers);
	free(bytes);
}

static void describe(struct hardware *hardware, int player)
{
	static const int32_t ranges[][2] = {
		{ 0, 255 },   { -127, 127 },
		{ -1, 1 },    { 0, 1 },
		{ 5, 5 },     { 9, -9 },
		{ 0, 65535 }, { INT32_MIN, INT32_MAX },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
		set_bit(hardware->keys, keys[i], true);
	for (size_t i = 0; i < ARRAY_LENGTH(axes); i++) {
		const int32_t *range = PICK(ranges);

		set_bit(&hardware->absolute, axes[i], true);
		hardware->axes[axes[i]].minimum = range[0];
		hardware->axes[axes[i]].maximum = range[1];
	}
	hardware->relative = 1 << REL_X | 1 << REL_WHEEL;
	hardware->kinds = hardware_kinds(hardware);
	hardware->player = player;
}

static struct input_event random_event(const struct device *device)
{
	uint16_t key = PICK(keys), axis = PICK(axes);
	int32_t small = (int32_t)below(8) - 3;
	const int32_t values[] = {
		device->hardware.axes[axis].minimum,
		device->hardware.axes[axis].maximum,
		(int32_t)((int64_t)device->state.axes[axis] + small),
		(int32_t)jrand48(seed),
		small,
	};
	const struct input_event events[] = {
		{ .type = EV_KEY, key, !has_bit(device->state.keys, key) },
		{ .type = EV_ABS, axis, PICK(values) },
		{ .type = EV_REL, PICK(motions), PICK(values) },
	};

	return PICK(events);
}

static void play(struct device *device)
{
	struct input_event events[3];
	struct packet packet = { events, 1 + below(3), .time = now };

	for (size_t i = 0; i < packet.count; i++) {
		events[i] = random_event(device);
		input_state_apply(&device->state, &events[i]);
	}
	if (device->feed)
		feed_packet(device->feed, &packet, claimed);
}

static void pass_time(int64_t time)
{
	now += time;
	for (int i = 0; i < DEVICES; i++)
		if (devices[i].feed)
			feed_expire(devices[i].feed, now);
}

static void toggle_claim(void)
{
	claimed = !claimed;
	for (int i = 0; i < DEVICES; i++) {
		/* A keyboard is grabbed only once its keys are up. */
		set_bit(devices[i].state.keys, KEY_A, false);
		set_bit(devices[i].state.keys, KEY_B, false);
		if (devices[i].feed && !claimed)
			feed_unclaim(devices[i].feed);
	}
}

/* With time, timers end, and a plain button is down just if a source is. */
static void check_at_leisure(void)
{
	bool down = false;

	pass_time(NS_PER_SECOND);
	for (int i = 0; i < DEVICES; i++) {
		const uint64_t *state = devices[i].state.keys;

		if (!devices[i].feed)
			continue;
		REQUIRE(feed_deadline(devices[i].feed) == NEVER);
		down |= has_bit(state, BTN_SOUTH) ||
			(claimed && has_bit(state, KEY_A));
	}
	REQUIRE(controls[0].held == down);
}

static void step(void)
{
	struct device *device = &devices[below(DEVICES)];
	unsigned choice = below(200);

	pass_time(below(1 << below(27)));
	if (choice == 0)
		reload();
	else if (choice < 3)
		toggle_claim();
	else if (choice < 5)
		unplug(device);
	else if (choice < 15)
		plug(device);
	else if (choice < 20)
		check_at_leisure();
	else
		play(device);
	mapper_settle(mapper, now);
}

static void check_at_rest(const struct observed *control)
{
	ck_assert(!control->held);
	if ((control->last.type & RECORD_TYPE) != VPAD_EVENT_MOVE)
		return;
	ck_assert(control->last.x == 0 && control->last.y == 0);
	ck_assert(control->kind != VPAD_KIND_STICK || control->last.state == 5);
}

START_TEST(edges_alternate_and_nothing_outlives_its_device)
{
	seed[1] = _i;
	presses = 0;
	memset(devices, 0, sizeof(devices));
	memset(controls, 0, sizeof(controls));
	mapper = mapper_create(&(struct mapper_output){ .declare = on_declare,
							.record = on_record,
							.turned = on_turned });
	for (int i = 0; i < DEVICES; i++)
		describe(&devices[i].hardware, i);
	reload();
	for (int i = 0; i < STEPS; i++)
		step();
	for (int i = 0; i < DEVICES; i++)
		unplug(&devices[i]);
	mapper_settle(mapper, now);
	for (size_t i = 0; i < ARRAY_LENGTH(controls); i++)
		check_at_rest(&controls[i]);
	ck_assert_int_gt(presses, 0);
	mapper_destroy(mapper);
	pad_free(plan.pad);
	plan.pad = NULL;
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests,
			    edges_alternate_and_nothing_outlives_its_device, 0,
			    SEEDS);
}
