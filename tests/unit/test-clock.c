#include "config.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bout.h"
#include "common/macros.h"
#include "unit.h"

static struct vpad_clock *clock_under_test;
static struct vpad_step step;

/* These stand in for the real ones, in the library too: no time passes. */
static int64_t fake_ns;
static int sleeps, interruptions;

int64_t vpad_now(void)
{
	return fake_ns;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_nanosleep(clockid_t id, int flags, const struct timespec *deadline,
		    struct timespec *left)
{
	ck_assert(id == CLOCK_MONOTONIC && flags == TIMER_ABSTIME);
	if (interruptions && interruptions--)
		return EINTR;
	sleeps++;
	fake_ns = deadline->tv_sec * NS_PER_SECOND + deadline->tv_nsec;
	return 0;
}

static void frame(int ms, const struct vpad_event *events, int count)
{
	ck_assert_int_eq(vpad_clock_frame(clock_under_test, ms * NS_PER_MS,
					  events, count),
			 0);
}

static bool next_step(void)
{
	return vpad_clock_step(clock_under_test, &step);
}

static void expect_step(int start_ms, int end_ms, int count)
{
	ck_assert(next_step());
	ck_assert_int_eq(step.start_ns, start_ms * NS_PER_MS);
	ck_assert_int_eq(step.end_ns, end_ms * NS_PER_MS);
	ck_assert_double_eq_tol(step.seconds, (end_ms - start_ms) / 1e3, 1e-12);
	ck_assert_int_eq(step.count, count);
}

static struct vpad_event at(int ms, int control)
{
	return (struct vpad_event){
		.time_ns = ms * NS_PER_MS,
		.type = control < 0 ? VPAD_EVENT_GAP : VPAD_EVENT_PRESS,
		.control = control,
	};
}

static void set_up(void)
{
	ck_assert_int_eq(vpad_clock_new(100, 50 * NS_PER_MS, &clock_under_test),
			 0);
	frame(0, NULL, 0);
	ck_assert(!next_step());
}

static void tear_down(void)
{
	vpad_clock_free(clock_under_test);
}

START_TEST(each_step_sees_its_own_events)
{
	const struct vpad_event events[] = { at(3, 0), at(10, 1), at(25, 2),
					     at(33, 3) };

	frame(34, events, 4);
	expect_step(0, 10, 2);
	expect_step(10, 20, 0);
	expect_step(20, 30, 1);
	ck_assert(!next_step());
	ck_assert_double_eq_tol(vpad_clock_fraction(clock_under_test), 0.4,
				1e-9);
	frame(40, NULL, 0);
	expect_step(30, 40, 1);
	ck_assert_int_eq(step.events->control, 3);
}

START_TEST(a_late_event_goes_once_to_the_next_step)
{
	const struct vpad_event late = at(9, 0);

	frame(10, NULL, 0);
	expect_step(0, 10, 0);
	frame(30, &late, 1);
	expect_step(10, 20, 1);
	ck_assert_int_eq(step.events->time_ns, late.time_ns);
	expect_step(20, 30, 0);
}

START_TEST(only_other_controls_overtake)
{
	const struct vpad_event events[] = { at(11, 0), at(9, 0), at(9, 1),
					     at(9, -1), at(9, 2) };

	frame(20, events, 5);
	expect_step(0, 10, 1);
	ck_assert_int_eq(step.events->control, 1);
	expect_step(10, 20, 4);
}

START_TEST(catching_up_is_bounded_and_loses_no_event)
{
	const struct vpad_event event = at(500, 0);

	frame(1005, &event, 1);
	for (int ms = 950; ms < 1000; ms += 10)
		expect_step(ms, ms + 10, ms == 950);
	ck_assert(!next_step());
	ck_assert_int_eq(vpad_clock_set_rate(clock_under_test, 0), 0);
	frame(2000, &event, 1);
	expect_step(1950, 2000, 1);
}

START_TEST(changing_the_rate_loses_no_time)
{
	frame(17, NULL, 0);
	expect_step(0, 10, 0);
	ck_assert_int_eq(vpad_clock_set_rate(clock_under_test, 0), 0);
	expect_step(10, 17, 0);
	ck_assert(!next_step());
	ck_assert_double_eq(vpad_clock_fraction(clock_under_test), 1);
	ck_assert_int_eq(vpad_clock_set_rate(clock_under_test, 50), 0);
	ck_assert_int_eq(vpad_clock_set_rate(clock_under_test, NAN), -EINVAL);
	frame(40, NULL, 0);
	expect_step(17, 37, 0);
}

START_TEST(a_device_name_outlives_its_frame)
{
	char name[] = "Some Pad";
	const struct vpad_event event = { .type = VPAD_EVENT_CONNECT,
					  .control = -1,
					  .device_name = name };

	frame(5, &event, 1);
	*name = '\0';
	frame(10, &event, 1);
	expect_step(0, 10, 2);
	ck_assert_str_eq(step.events->device_name, "Some Pad");
}

START_TEST(any_frames_give_the_same_steps)
{
	unsigned seed = _i;
	struct bout bout = bout_play(_i, 60, true);
	int sent = 0, seen = 0, steps = 0;

	vpad_clock_set_rate(clock_under_test, 60);
	for (int ms = 0; seen < bout.count; ms += rand_r(&seed) % 50) {
		int first = sent;

		while (sent < bout.count &&
		       bout.events[sent].time_ns <= ms * NS_PER_MS)
			sent++;
		frame(ms, bout.events + first, sent - first);
		for (; next_step(); seen += step.count) {
			ck_assert_int_eq(step.end_ns,
					 llround(++steps * 1e9 / 60));
			for (int i = 0; i < step.count; i++) {
				int64_t time_ns = step.events[i].time_ns;

				ck_assert_int_eq(time_ns,
						 bout.events[seen + i].time_ns);
				ck_assert(
					time_ns <= step.end_ns &&
					(!time_ns || time_ns > step.start_ns));
			}
		}
	}
	free(bout.events);
}

START_TEST(sleeping_neither_drifts_nor_spins)
{
	for (int i = 0; i < 60 * 60; i++) {
		ck_assert_int_eq(vpad_clock_sleep(clock_under_test, 60), 0);
		fake_ns += 3 * NS_PER_MS;
	}
	ck_assert_int_eq(fake_ns, 60003 * NS_PER_MS);
	ck_assert_int_eq(sleeps, 60 * 60);
}

START_TEST(a_stall_or_a_signal_keeps_the_beat)
{
	vpad_clock_sleep(clock_under_test, 100);
	fake_ns = 75 * NS_PER_MS;
	vpad_clock_sleep(clock_under_test, 100);
	ck_assert_int_eq(fake_ns, 75 * NS_PER_MS);
	interruptions = 1;
	ck_assert_int_eq(vpad_clock_sleep(clock_under_test, 100), -EINTR);
	ck_assert_int_eq(vpad_clock_sleep(clock_under_test, 100), 0);
	ck_assert_int_eq(fake_ns, 80 * NS_PER_MS);
	ck_assert_int_eq(vpad_clock_sleep(clock_under_test, 0), -EINVAL);
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, each_step_sees_its_own_events);
	tcase_add_test(tests, a_late_event_goes_once_to_the_next_step);
	tcase_add_test(tests, only_other_controls_overtake);
	tcase_add_test(tests, catching_up_is_bounded_and_loses_no_event);
	tcase_add_test(tests, changing_the_rate_loses_no_time);
	tcase_add_test(tests, a_device_name_outlives_its_frame);
	tcase_add_loop_test(tests, any_frames_give_the_same_steps, 0, 4);
	tcase_add_test(tests, sleeping_neither_drifts_nor_spins);
	tcase_add_test(tests, a_stall_or_a_signal_keeps_the_beat);
}
