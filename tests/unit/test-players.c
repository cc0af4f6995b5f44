#include "config.h"

#include <stdio.h>

#include "source/players.h"
#include "unit.h"

static struct players *players;

static void set_up(void)
{
	players = players_create();
}

static void tear_down(void)
{
	players_destroy(players);
}

static struct hardware pad(int model, const char *phys, const char *uniq)
{
	struct hardware hardware = { .id = { .vendor = 1, .product = model } };

	snprintf(hardware.phys, sizeof(hardware.phys), "%s", phys);
	snprintf(hardware.uniq, sizeof(hardware.uniq), "%s", uniq);
	return hardware;
}

static void join(struct hardware *hardware, int player)
{
	ck_assert_ptr_null(players_join(players, hardware));
	ck_assert_int_eq(hardware->player, player);
}

/* The port and serial number of two twins, and their ports on coming back. */
static const char *const twins[][6] = {
	{ "usb-1", "", "usb-2", "", "usb-1", "usb-2" },
	{ "usb-1", "same", "usb-2", "same", "usb-1", "usb-2" },
	{ "usb-1", "A", "usb-2", "B", "usb-2", "usb-1" },
	{ "radio", "A", "radio", "B", "radio", "radio" },
};

START_TEST(twins_keep_their_slots_in_any_order)
{
	const char *const *facts = twins[_i];
	struct hardware one = pad(1, facts[0], facts[1]);
	struct hardware two = pad(1, facts[2], facts[3]);

	join(&one, 1);
	join(&two, 2);
	players_leave(players, &one);
	players_leave(players, &two);
	players_end_loans(players);
	one = pad(1, facts[4], facts[1]);
	two = pad(1, facts[5], facts[3]);
	join(&two, 2);
	join(&one, 1);
}

START_TEST(a_nameless_twin_gets_the_slot_that_is_empty)
{
	struct hardware one = pad(1, "", ""), two = one;

	join(&one, 1);
	join(&two, 2);
	players_leave(players, &two);
	join(&two, 2);
	ck_assert_int_eq(one.player, 1);
}

START_TEST(a_pad_may_come_back_on_another_port)
{
	struct hardware one = pad(1, "usb-1", ""), two = pad(2, "usb-2", "");

	join(&one, 1);
	join(&two, 2);
	players_leave(players, &one);
	players_leave(players, &two);
	two = pad(2, "usb-1", "");
	join(&two, 2);
}

START_TEST(an_owner_moves_a_borrower_on)
{
	struct hardware owner = pad(1, "radio", "A");
	struct hardware borrower = pad(1, "radio", "B");

	join(&owner, 1);
	players_leave(players, &owner);
	join(&borrower, 1);
	ck_assert_ptr_eq(players_join(players, &owner), &borrower);
	ck_assert_int_eq(owner.player, 1);
	ck_assert_int_eq(borrower.player, 2);
}

START_TEST(a_borrower_survives_a_replug)
{
	struct hardware pads[4];

	for (int i = 0; i < 4; i++) {
		pads[i] = pad(i, "", "");
		join(&pads[i], i % 2 + 1);
		if (i % 2) {
			players_leave(players, &pads[i - 1]);
			players_leave(players, &pads[i]);
		}
	}
	join(&pads[3], 2);
}

START_TEST(loans_end_with_the_game)
{
	struct hardware owner = pad(1, "", ""), borrower = pad(2, "", "");

	join(&owner, 1);
	players_leave(players, &owner);
	if (_i)
		players_end_loans(players);
	join(&borrower, 1);
	if (!_i)
		players_end_loans(players);
	join(&owner, 2);
}

START_TEST(a_ninth_pad_has_no_slot)
{
	struct hardware pads[9];

	for (int i = 0; i < 9; i++) {
		pads[i] = pad(i, "", "");
		join(&pads[i], (i + 1) % 9);
	}
	players_leave(players, &pads[8]);
	players_leave(players, &pads[3]);
	join(&pads[8], 4);
	ck_assert_ptr_eq(players_join(players, &pads[3]), &pads[8]);
	ck_assert_int_eq(pads[8].player, 0);
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_loop_test(tests, twins_keep_their_slots_in_any_order, 0,
			    sizeof(twins) / sizeof(*twins));
	tcase_add_test(tests, a_nameless_twin_gets_the_slot_that_is_empty);
	tcase_add_test(tests, a_pad_may_come_back_on_another_port);
	tcase_add_test(tests, an_owner_moves_a_borrower_on);
	tcase_add_test(tests, a_borrower_survives_a_replug);
	tcase_add_loop_test(tests, loans_end_with_the_game, 0, 2);
	tcase_add_test(tests, a_ninth_pad_has_no_slot);
}
