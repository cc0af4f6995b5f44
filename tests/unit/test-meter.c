/* The monitor's figures, from simulated devices. */
#include "config.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdlib.h>

#include "common/macros.h"
#include "unit.h"
#include "vpadctl/meter.h"

static const struct {
	double hertz, spread_us; /* reports are late by up to this */
	double silent;		 /* the part of polls that bring no change */
} devices[] = {
	{ 1000, 0, 0 },	 { 1000, 200, 0.6 }, { 8000, 20, 0.3 },
	{ 125, 900, 0 }, { 250, 100, 0.7 },  { 62.5, 500, 0.2 },
};

static struct meter meter;

START_TEST(finds_the_rate_through_silent_polls)
{
	unsigned short seed[3] = { 7, 7, 7 };
	double period, jitter, spread = devices[_i].spread_us * NS_PER_US;

	ck_assert(!meter_rate(&meter, &period, &jitter));
	for (int poll = 1; poll < 2000; poll++) {
		double time = poll * NS_PER_SECOND / devices[_i].hertz +
			      erand48(seed) * spread;

		if (erand48(seed) >= devices[_i].silent)
			meter_feed(&meter, &(struct vpad_event){
						   .time_ns = (int64_t)time });
	}
	ck_assert(meter_rate(&meter, &period, &jitter));
	ck_assert_double_eq_tol(NS_PER_SECOND / period / devices[_i].hertz, 1,
				0.01);
	/* That of the difference of two uniform delays. */
	ck_assert_double_eq_tol(jitter, spread / sqrt(6), spread / 12 + 1);
}
END_TEST

static void key(int64_t ms, int code, int value)
{
	meter_feed(&meter, &(struct vpad_event){ .time_ns = ms * NS_PER_MS,
						 .input_type = EV_KEY,
						 .input_code = code,
						 .value = value });
}

START_TEST(tells_chatter_from_fast_fingers)
{
	key(1, KEY_A, 1);
	key(2, KEY_B, 1);
	key(30, KEY_A, 0);
	key(31, KEY_C, 1);
	key(32, KEY_D, 0);
	key(55, KEY_A, 1);
	ck_assert_int_eq(meter.chatter, 0);
	key(90, KEY_B, 0);
	key(93, KEY_B, 1);
	ck_assert_int_eq(meter.chatter, 1);
	ck_assert_int_eq(meter.chatter_code, KEY_B);
	ck_assert_int_eq(meter.most_held, 3);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, finds_the_rate_through_silent_polls, 0,
			    ARRAY_LENGTH(devices));
	tcase_add_test(tests, tells_chatter_from_fast_fingers);
}
