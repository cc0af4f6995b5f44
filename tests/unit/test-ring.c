/* The real writer and reader of the ring, in two threads, under TSan. */
#include "config.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "frame.h"
#include "serve/gamepad.h"
#include "serve/publisher.h"
#include "unit.h"

enum {
	CONTROLS = 7,
	ROUNDS = 40000,
};

static const char device_name[] = "a name that runs on over more than one slot";
static struct publisher publisher;
static atomic_bool finished;

/* This publisher has no gamepad. */
void gamepad_record(struct gamepad *gamepad, const struct record *record)
{
	abort();
}

void gamepad_flush(struct gamepad *gamepad)
{
	abort();
}

/* The time tells what a record must hold, so a torn one shows. */
static void *write_fast(void *data)
{
	struct mapper_output output = publisher_output(&publisher);
	int64_t time = 0;

	for (uint32_t round = 1; round <= ROUNDS; round++) {
		for (int i = 0; i < 2 * CONTROLS; i++, time++) {
			bool press = i < CONTROLS;
			struct record record = {
				.time = time,
				.control = i % CONTROLS,
				.type = press ? VPAD_EVENT_PRESS
					      : VPAD_EVENT_RELEASE,
				.state = press,
				.cause.device = (uint16_t)time,
				.presses = round,
			};

			output.record(output.data, &record);
		}
		publisher_event(&publisher,
				(struct record){ .type = VPAD_EVENT_CONNECT },
				device_name);
		publisher_flush(&publisher);
	}
	finished = true;
	return NULL;
}

struct tally {
	bool down[CONTROLS];
	int64_t latest[CONTROLS];
	int presses, releases, gaps, faults;
};

static void count_frame(const struct frame *frame, struct tally *tally)
{
	for (int i = 0; i < frame->event_count; i++) {
		const struct vpad_event *event = &frame->events[i];
		int control = event->control;

		tally->gaps += event->type == VPAD_EVENT_GAP;
		if (event->type == VPAD_EVENT_CONNECT)
			tally->faults +=
				!!strcmp(event->device_name, device_name);
		if (control < 0)
			continue;
		tally->down[control] ^= true;
		tally->faults += tally->down[control] !=
					 (event->type == VPAD_EVENT_PRESS) ||
				 event->time_ns < tally->latest[control] ||
				 event->time_ns % CONTROLS != control ||
				 (!event->forced &&
				  event->device != (uint16_t)event->time_ns);
		tally->latest[control] = event->time_ns;
	}
	for (int i = 0; i < CONTROLS; i++) {
		tally->presses += frame->controls[i].presses;
		tally->releases += frame->controls[i].releases;
	}
}

START_TEST(a_slow_reader_sees_no_torn_record_and_counts_every_press)
{
	struct mapper_output output = publisher_output(&publisher);
	struct tally tally = { 0 };
	struct frame frame = { 0 };
	unsigned seed = 1;
	int fds[FD_COUNT];
	pthread_t writer;

	ck_assert_int_eq(publishers_init(), 0);
	ck_assert_int_eq(publisher_open(&publisher, fds), 0);
	for (int i = 0; i < CONTROLS; i++)
		output.declare(output.data, i, "button", VPAD_KIND_BUTTON);
	ck_assert(frame_init(&frame));
	frame_attach(&frame, publisher.segment);
	pthread_create(&writer, NULL, write_fast, NULL);
	for (bool last = false; !last;) {
		/*
		 * Lag by about a ring, where the two are likeliest to collide.
		 */
		uint64_t lag = RING_SIZE - 200 + rand_r(&seed) % 400;

		while (!(last = finished) &&
		       publisher.segment->head < frame.tail + lag)
			;
		frame_begin(&frame);
		frame_read(&frame, publisher.segment);
		count_frame(&frame, &tally);
	}
	pthread_join(writer, NULL);
	ck_assert_int_eq(tally.faults, 0);
	ck_assert_int_gt(tally.gaps, 0);
	ck_assert_int_eq(tally.presses, CONTROLS * ROUNDS);
	ck_assert_int_eq(tally.releases, CONTROLS * ROUNDS);
	frame_finish(&frame);
	publisher_close(&publisher);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(
		tests,
		a_slow_reader_sees_no_torn_record_and_counts_every_press);
}
