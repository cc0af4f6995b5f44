#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/macros.h"
#include "unit.h"
#include "vpad.h"

enum {
	FIRE,
	PAUSE,
	STICK,
	GAS = 1023
};

static struct vpad_handlers *handlers;
static char heard[512];

/* Each table's pointer is its name. */
static void note(const struct vpad_event *event, void *game)
{
	size_t length = strlen(heard);

	snprintf(heard + length, sizeof(heard) - length, "%s:%d%c%s ",
		 (char *)game, event->control, "+-m???????"[event->type],
		 event -> forced ? "!" : "");
}

static void use(const char *name);

static void toggle(const struct vpad_event *event, void *game)
{
	if (event->type == VPAD_EVENT_PRESS)
		use(strcmp(game, "play") ? "play" : "pause");
	note(event, game);
}

static void use(const char *name)
{
	const struct vpad_handler table[] = {
		{ FIRE, note }, { PAUSE, toggle }, { STICK, note },
		{ GAS, note },	{ -1, note },
	};

	ck_assert_int_eq(vpad_handlers_use(handlers, table, ARRAY_LENGTH(table),
					   (void *)name),
			 0);
}

#define PRESS(which)                                                           \
	{                                                                      \
		.type = VPAD_EVENT_PRESS, .control = (which)                   \
	}
#define RELEASE(which)                                                         \
	{                                                                      \
		.type = VPAD_EVENT_RELEASE, .control = (which)                 \
	}
#define MOVE(which, to, way)                                                   \
	{                                                                      \
		.type = VPAD_EVENT_MOVE, .control = (which), .x = (to),        \
		.direction = (way)                                             \
	}

static void expect(const struct vpad_event *events, int count,
		   const char *calls)
{
	vpad_handlers_dispatch(handlers, events, count);
	ck_assert_str_eq(heard, calls);
	*heard = '\0';
}

static void set_up(void)
{
	ck_assert_int_eq(vpad_handlers_new(&handlers), 0);
	use("play");
}

static void tear_down(void)
{
	vpad_handlers_free(handlers);
}

START_TEST(events_arrive_in_order)
{
	const struct vpad_event events[] = {
		PRESS(FIRE),
		PRESS(7),
		MOVE(STICK, 1, 6),
		RELEASE(FIRE),
		{ .type = VPAD_EVENT_ESCAPE, .control = -1 },
		PRESS(1024),
	};

	expect(events, ARRAY_LENGTH(events),
	       "play:0+ play:2m play:0- play:-1? ");
}

START_TEST(a_press_stays_with_its_table)
{
	const struct vpad_event events[] = {
		PRESS(FIRE), PRESS(PAUSE), RELEASE(PAUSE), RELEASE(FIRE),
		PRESS(FIRE), PRESS(PAUSE), RELEASE(FIRE),
	};

	expect(events, ARRAY_LENGTH(events),
	       "play:0+ play:1+ play:0-! play:1-! "
	       "pause:0+ pause:1+ pause:0-! pause:1-! ");
}

START_TEST(a_held_stick_must_come_to_rest)
{
	const struct vpad_event push[] = { MOVE(STICK, 1, 6),
					   MOVE(GAS, 0.5F, 0) };
	const struct vpad_event after[] = {
		MOVE(STICK, 0.9F, 6), MOVE(STICK, 0.7F, 3), MOVE(GAS, 0.6F, 0),
		MOVE(STICK, 0.1F, 5), MOVE(STICK, -1, 4),
	};

	expect(push, 2, "play:2m play:1023m ");
	use("menu");
	use("pause");
	expect(after, ARRAY_LENGTH(after),
	       "play:2m! play:1023m! pause:1023m pause:2m ");
}

START_TEST(a_press_that_nobody_heard_does_not_leak)
{
	const struct vpad_event events[] = { PRESS(FIRE), RELEASE(FIRE) };

	ck_assert_int_eq(vpad_handlers_use(handlers, NULL, 0, NULL), 0);
	expect(events, 1, "");
	use("play");
	expect(events + 1, 1, "");
}

START_TEST(a_bad_table_changes_nothing)
{
	const struct vpad_handler rows[] = { { FIRE, note },
					     { FIRE, toggle },
					     { -ENOENT, note } };
	const struct vpad_event press = PRESS(FIRE);

	ck_assert_int_eq(vpad_handlers_use(handlers, rows, 2, NULL), -EINVAL);
	ck_assert_int_eq(vpad_handlers_use(handlers, rows + 1, 2, NULL),
			 -EINVAL);
	expect(&press, 1, "play:0+ ");
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, events_arrive_in_order);
	tcase_add_test(tests, a_press_stays_with_its_table);
	tcase_add_test(tests, a_held_stick_must_come_to_rest);
	tcase_add_test(tests, a_press_that_nobody_heard_does_not_leak);
	tcase_add_test(tests, a_bad_table_changes_nothing);
}
