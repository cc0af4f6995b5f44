/* What capture makes of one axis, in simulated time. */
#include "config.h"

#include <linux/input-event-codes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/macros.h"
#include "rebind/motion.h"
#include "unit.h"

/*
 * A script's words: "N" reports N, ">N" glides there, "+N" turns, "wMS" waits.
 */
static const struct {
	int minimum, maximum, start;
	const char *script, *gestures;
} cases[] = {
	{ -1, 1, 0, "-1 w50 0 w50 1 w50 0", "hat- hat+" },
	{ -1, 1, 1, "w500 0 w500", "" },
	{ 0, 2, 1, "0 w5000 1", "hat-" },

	{ -128, 127, 0, ">127 >0", "stick+" },
	{ -128, 127, 0, ">-128 w9000 >0", "stick-" },
	{ -128, 127, 0, ">-128 w100 -60 30 12 0", "stick-" },
	{ 0, 255, 140, ">20 w2000 >135", "stick-" },
	{ 0, 255, 128, ">255 >128 w200 >0 >128", "stick+ stick-" },
	{ INT32_MIN, INT32_MAX, 0, ">2147483647 >0", "stick+" },
	{ -128, 127, 0, "3 -5 9 -12 14 -2 8 w900 -9 >30 >0", "" },
	{ -128, 127, 127, "w100 >0", "" },
	{ 0, 255, 0, "128 129 127 w400 >255 >128", "stick+" },

	{ 0, 255, 0, ">255 >0", "trigger+" },
	{ 0, 255, 0, ">255 w9000 >0", "trigger+" },
	{ 0, 255, 0, ">255 w50 0", "trigger+" },
	{ 0, 255, 0, "100 200 255 w50 90 0", "trigger+" },
	{ 0, 255, 0, "255 w100 0", "trigger+" },
	{ 0, 255, 255, ">0 w500 >255", "trigger-" },
	{ 0, 255, 0, ">60 >0 4 0 7 2", "" },
	{ 0, 255, 255, "w100 >0", "" },
	/* Triggers and pedals whose first report says where they rest. */
	{ -32768, 32767, 0, "-32768", "" },
	{ -32768, 32767, 0, "-32768 w200 >32767 >-32768", "trigger+" },
	{ 0, 255, 0, "255 w200 >0 >255", "trigger-" },

	{ 0, 255, 70, "+600", "turntable+" },
	{ 0, 255, 70, "+-600", "turntable-" },
	{ 0, 255, 70, "+80", "turntable+" },
	{ 0, 255, 128, "+300 w900 +-50", "turntable+ turntable-" },
	{ 0, 255, 128, "+50", "turntable+" },
	{ 0, 255, 0, "+300", "turntable+" },
	{ 0, 255, 0, "+-40", "turntable-" },
	{ -127, 127, 0, "90 +-400", "turntable-" },
	{ -127, 127, 0, "60 +-400", "turntable-" },
	{ 0, 255, 255, "0 255 0 255 0 1 0 255", "" },
	{ 0, 255, 70, "+10 w900 +-10", "" },

	{ -127, 127, 0, "-127 w900 0 w200 127 w60 0", "three- three+" },
	{ -127, 127, 0, "127 w9000 0", "three+" },
	{ 0, 255, 0, "255 w300 127", "three+" },
	{ 5, 5, 5, "9 5 -3", "" },
};

struct run {
	struct motion motion;
	int64_t now, value;
	char gestures[128];
};

static void pass(struct run *run, int64_t ms)
{
	static const char *const names[] = { "",      "hat",	   "trigger",
					     "stick", "turntable", "three" };

	for (; ms > 0; ms -= 4) {
		struct vpad_gesture gesture;
		size_t used = strlen(run->gestures);

		run->now += 4 * NS_PER_MS;
		if (motion_verdict(&run->motion, run->now, &gesture)) {
			snprintf(run->gestures + used,
				 sizeof(run->gestures) - used, "%s%s%c",
				 used ? " " : "", names[gesture.kind],
				 gesture.direction > 0 ? '+' : '-');
			run->motion.spent = true;
		}
		motion_age(&run->motion, run->now);
	}
}

static void report(struct run *run, int64_t value)
{
	pass(run, 8);
	run->value = value;
	motion_report(&run->motion, (int32_t)value, run->now);
}

static void turn(struct run *run, int64_t ticks)
{
	int64_t minimum = run->motion.minimum;
	int64_t lap = run->motion.maximum - minimum + 1;

	for (int64_t done = 0; done < llabs(ticks); done += 2)
		report(run, minimum + (run->value - minimum + lap +
				       (ticks < 0 ? -2 : 2)) %
					      lap);
}

static void play(struct run *run, const char *word)
{
	int64_t from = run->value;
	int64_t number = strtoll(word + !!strchr(">+w", *word), NULL, 10);

	if (*word == 'w')
		pass(run, number);
	else if (*word == '+')
		turn(run, number);
	else
		for (int i = *word == '>' ? 1 : 10; i <= 10; i++)
			report(run, from + (number - from) * i / 10);
}

START_TEST(tells_axes_apart)
{
	struct run run = { .now = 100 * NS_PER_SECOND,
			   .value = cases[_i].start };
	char word[32];

	motion_init(&run.motion,
		    &(struct vpad_input){ .code = ABS_Z,
					  .minimum = cases[_i].minimum,
					  .maximum = cases[_i].maximum,
					  .value = cases[_i].start });
	for (int at = 0, used;
	     sscanf(cases[_i].script + at, "%31s%n", word, &used) == 1;
	     at += used)
		play(&run, word);
	pass(&run, 10000);
	ck_assert_msg(!strcmp(run.gestures, cases[_i].gestures),
		      "'%s' gave '%s'", cases[_i].script, run.gestures);
}
END_TEST

START_TEST(knows_a_disc_wherever_it_starts)
{
	for (int way = -1; way <= 1; way += 2) {
		struct run run = { .now = 100 * NS_PER_SECOND,
				   .value = _i * 5 };

		motion_init(&run.motion,
			    &(struct vpad_input){ .maximum = 255,
						  .value = _i * 5 });
		turn(&run, way * 300);
		pass(&run, 10000);
		ck_assert_str_eq(run.gestures,
				 way > 0 ? "turntable+" : "turntable-");
	}
}
END_TEST

START_TEST(knows_a_digital_disc_while_it_still_turns)
{
	struct run run = { .now = 100 * NS_PER_SECOND };

	motion_init(&run.motion, &(struct vpad_input){ .code = ABS_X,
						       .minimum = -127,
						       .maximum = 127 });
	report(&run, 127);
	pass(&run, 400);
	ck_assert_str_eq(run.gestures, "three+");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, tells_axes_apart, 0, ARRAY_LENGTH(cases));
	tcase_add_test(tests, knows_a_digital_disc_while_it_still_turns);
	tcase_add_loop_test(tests, knows_a_disc_wherever_it_starts, 0, 52);
}
