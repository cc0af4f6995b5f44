/* What the mapper spends on a packet, in a small pad and in a large one. */
#include "config.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "map/mapper.h"

enum {
	SMALL = 8,
	LARGE = 256,
	PACKETS = 4096,
	ROUNDS = 300,
};

struct rig {
	struct plan plan;
	struct mapper *mapper;
	struct feed *feed;
	int64_t now;
	double best;
};

struct path {
	const char *name;
	size_t (*play)(int index, struct input_event *events);
};

static size_t tap(int index, struct input_event *events)
{
	events[0] =
		(struct input_event){ .type = EV_KEY, BTN_SOUTH, index % 2 };
	return 1;
}

static size_t scratch(int index, struct input_event *events)
{
	events[0] = (struct input_event){ .type = EV_ABS,
					  ABS_X,
					  50 + abs(index % 32 - 16) };
	return 1;
}

static size_t circle(int index, struct input_event *events)
{
	events[0] = (struct input_event){ .type = EV_ABS,
					  ABS_RX,
					  128 + 120 * cos(index / 10.0) };
	events[1] = (struct input_event){ .type = EV_ABS,
					  ABS_RY,
					  128 + 120 * sin(index / 10.0) };
	return 2;
}

static void on_declare(void *data, int index, const char *name,
		       enum vpad_kind kind)
{
}

static void on_record(void *data, const struct record *record)
{
}

static void on_turned(void *data, int index, double laps)
{
}

static struct pad *build_pad(int controls)
{
	struct report report = { .out = stderr, .limit = 1 };
	struct layers layers = { 0 };
	struct pad *pad;
	char *bytes;
	size_t size;
	FILE *text = open_memstream(&bytes, &size);

	fputs("[pad p]\n", text);
	for (int i = 3; i < controls; i++)
		fprintf(text, "c%d = joystick:BTN_TRIGGER_HAPPY%d\n", i,
			1 + i % 40);
	fputs("b = joystick:BTN_SOUTH\ns.spin = joystick:ABS_X\n"
	      "m.x = joystick:ABS_RX\nm.y = joystick:ABS_RY\n",
	      text);
	fclose(text);
	if (!layers_parse(&layers, "bench", bytes, size, &report) ||
	    pad_build(&layers, 0, "p", &report, &pad))
		exit(EXIT_FAILURE);
	layers_clear(&layers);
	free(bytes);
	return pad;
}

static void build_rig(struct rig *rig, int controls)
{
	struct hardware hardware = { .kinds = VPAD_DEVICE_JOYSTICK };

	set_bit(hardware.keys, BTN_SOUTH, true);
	for (int i = BTN_TRIGGER_HAPPY1; i <= BTN_TRIGGER_HAPPY40; i++)
		set_bit(hardware.keys, i, true);
	for (int i = ABS_X; i <= ABS_RY; i++) {
		set_bit(&hardware.absolute, i, true);
		hardware.axes[i].maximum = 255;
	}
	rig->plan.pad = build_pad(controls);
	rig->mapper =
		mapper_create(&(struct mapper_output){ .declare = on_declare,
						       .record = on_record,
						       .turned = on_turned });
	if (!rig->mapper || mapper_prepare(rig->mapper, &rig->plan) ||
	    !(rig->feed = feed_create(rig->mapper, &rig->plan, &hardware, 1)))
		exit(EXIT_FAILURE);
	mapper_adopt(rig->mapper, &rig->plan, 0);
	feed_plug(rig->feed, NULL, NULL, false);
	mapper_settle(rig->mapper, 0);
}

static double cpu_time(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec * NS_PER_SECOND + (double)time.tv_nsec;
}

static void run_round(struct rig *rig, struct packet *packets)
{
	double start = cpu_time();

	for (int i = 0; i < PACKETS; i++) {
		packets[i].time = rig->now += 6 * NS_PER_MS;
		feed_packet(rig->feed, &packets[i], false);
	}
	rig->best = fmin(rig->best, (cpu_time() - start) / PACKETS);
}

static void measure(const struct path *path, struct rig *small,
		    struct rig *large)
{
	static struct input_event events[PACKETS][2];
	static struct packet packets[PACKETS];

	for (int i = 0; i < PACKETS; i++)
		packets[i] = (struct packet){ .events = events[i],
					      path->play(i, events[i]) };
	small->best = large->best = INFINITY;
	for (int round = 0; round < ROUNDS; round++) {
		run_round(small, packets);
		run_round(large, packets);
	}
	printf("%-10s %11.1f %13.1f %6.2f    1.10\n", path->name, small->best,
	       large->best, large->best / small->best);
}

int main(void)
{
	static const struct path paths[] = {
		{ "button", tap },
		{ "turntable", scratch },
		{ "stick", circle },
	};
	static struct rig small, large;

	build_rig(&small, SMALL);
	build_rig(&large, LARGE);
	printf("ns a packet %d controls  %d controls  ratio  target\n", SMALL,
	       LARGE);
	for (size_t i = 0; i < ARRAY_LENGTH(paths); i++)
		measure(&paths[i], &small, &large);
	return EXIT_SUCCESS;
}
