/* What holds for any input; tests/scenarios/commands has the single cases. */
#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "bout.h"
#include "common/macros.h"
#include "unit.h"

#define SEEDS 8
#define SECONDS 600
#define END_NS ((SECONDS + 20) * NS_PER_SECOND)
#define MAX_MATCHES 8192
#define FRAME_NS (NS_PER_SECOND / 60)

static const char *const moves[] = {
	"P",	     "K",
	"2K",	     "P+K",
	"236P",	     "236K; negative",
	"623P",	     "41236K",
	"236236P",   "214K; strict",
	"66",	     "[4]6P",
	"[2]8K",     "[4]646K",
	"360P",	     "720P",
	"P*5",	     "P,P,6,K,P",
	"[P]",	     "[P]]P[",
	"[2:500ms]", "flick*2",
	"4&6",	     "8&2",
	"P>P>K",     "LP+LK; kara",
};

/* All that a rollback must restore, beside the matcher. */
struct game {
	int next_event;
	int match_count;
	int64_t now_ns;
};

struct session {
	struct vpad_commands *commands;
	const struct bout *bout;
	struct game game;
	struct vpad_match matches[MAX_MATCHES];
};

static struct session *start(const struct bout *bout)
{
	struct session *session = calloc(1, sizeof(*session));

	session->bout = bout;
	session->commands = bout_matcher();
	for (int i = 0; i < (int)ARRAY_LENGTH(moves); i++)
		ck_assert_int_eq(vpad_command_add(session->commands, moves[i]),
				 i);
	return session;
}

static void finish(struct session *session)
{
	vpad_command_free(session->commands);
	free(session);
}

static void take(struct session *session)
{
	struct vpad_match match;

	while (vpad_command_take(session->commands, &match)) {
		ck_assert_int_lt(session->game.match_count, MAX_MATCHES);
		session->matches[session->game.match_count++] = match;
		if (!match.complete || match.move == 0)
			vpad_command_open_link(session->commands, &match,
					       match.time_ns + 100 * NS_PER_MS,
					       match.time_ns + 400 * NS_PER_MS);
	}
}

static void run_frame(struct session *session, int64_t length_ns)
{
	struct game *game = &session->game;
	const struct bout *bout = session->bout;

	game->now_ns += length_ns;
	for (; game->next_event < bout->count &&
	       bout->events[game->next_event].time_ns <= game->now_ns;
	     game->next_event++) {
		const struct vpad_event *event =
			&bout->events[game->next_event];

		vpad_command_face(session->commands, event->time_ns,
				  game->next_event / 97 % 2);
		vpad_command_feed(session->commands, event);
		take(session);
	}
	vpad_command_advance(session->commands, game->now_ns);
	take(session);
}

static struct session *play(const struct bout *bout, int64_t frame_ns,
			    unsigned *jitter)
{
	struct session *session = start(bout);

	while (session->game.now_ns < END_NS)
		run_frame(session,
			  jitter ? rand_r(jitter) % frame_ns : frame_ns);
	return session;
}

static void expect_same(const struct session *a, const struct session *b)
{
	for (int i = 0; i < a->game.match_count; i++) {
		const struct vpad_match *x = &a->matches[i],
					*y = &b->matches[i];

		if (x->time_ns != y->time_ns || x->move != y->move ||
		    x->link != y->link || x->control != y->control ||
		    x->angle != y->angle)
			ck_abort_msg("match %d is %s at %lld, or %s at %lld", i,
				     moves[x->move], (long long)x->time_ns,
				     moves[y->move], (long long)y->time_ns);
	}
	ck_assert_int_eq(a->game.match_count, b->game.match_count);
}

START_TEST(bouts_make_every_move)
{
	int counts[ARRAY_LENGTH(moves)] = { 0 };

	for (int seed = 0; seed < SEEDS; seed++) {
		struct bout bout = bout_play(seed, SECONDS, true);
		struct session *session = play(&bout, FRAME_NS, NULL);

		for (int i = 0; i < session->game.match_count; i++)
			counts[session->matches[i].move] +=
				session->matches[i].complete;
		finish(session);
		free(bout.events);
	}
	for (size_t i = 0; i < ARRAY_LENGTH(moves); i++)
		ck_assert_msg(counts[i], "%s was never made", moves[i]);
}

START_TEST(frames_make_no_difference)
{
	static const int64_t lengths[] = { NS_PER_MS, FRAME_NS,
					   NS_PER_SECOND / 7, NS_PER_SECOND };
	unsigned jitter = _i;
	struct bout bout = bout_play(_i, SECONDS, true);
	struct session *whole = play(&bout, END_NS, NULL);

	for (size_t i = 0; i < 2 * ARRAY_LENGTH(lengths); i++) {
		struct session *cut =
			play(&bout, lengths[i / 2], i % 2 ? &jitter : NULL);

		expect_same(whole, cut);
		finish(cut);
	}
	finish(whole);
	free(bout.events);
}

/* Runs ahead on a wrong guess, then rolls back into a second matcher. */
START_TEST(rollback_makes_no_difference)
{
	unsigned seed = _i;
	size_t size = vpad_command_state_size();
	char *saved = malloc(size + 1), *other = malloc(size);
	struct bout bout = bout_play(_i, SECONDS, true);
	struct bout guess = bout_play(_i + SEEDS, SECONDS, true);
	struct session *straight = start(&bout), *rolled = start(&bout);
	struct session *spare = start(&bout);

	while (straight->game.now_ns < END_NS) {
		run_frame(straight, FRAME_NS);
		run_frame(rolled, FRAME_NS);
		if (rand_r(&seed) % 8)
			continue;

		struct game game = rolled->game;
		struct vpad_commands *used = rolled->commands;

		vpad_command_save(used, saved + 1);
		vpad_command_save(straight->commands, other);
		ck_assert(!memcmp(saved + 1, other, size));
		rolled->bout = &guess;
		vpad_command_enable(used, 0, false);
		vpad_command_pause(used, game.now_ns, END_NS);
		run_frame(rolled, 8 * FRAME_NS);
		rolled->bout = &bout;
		rolled->game = game;
		rolled->commands = spare->commands;
		spare->commands = used;
		ck_assert_int_eq(
			vpad_command_restore(rolled->commands, saved + 1), 0);
	}
	expect_same(straight, rolled);
	finish(straight);
	finish(rolled);
	finish(spare);
	free(bout.events);
	free(guess.events);
	free(saved);
	free(other);
}

static void feed(struct vpad_commands *commands, int64_t time_ns,
		 enum vpad_event_type type, int control, int direction)
{
	struct vpad_event event = { .time_ns = time_ns,
				    .type = type,
				    .control = control,
				    .direction = direction };

	vpad_command_feed(commands, &event);
}

static void tap(struct vpad_commands *commands, int64_t time_ns, int control)
{
	feed(commands, time_ns, VPAD_EVENT_PRESS, control, 0);
	feed(commands, time_ns, VPAD_EVENT_RELEASE, control, 0);
}

START_TEST(a_slow_frame_still_gets_its_matches)
{
	struct vpad_commands *commands = bout_matcher();
	struct vpad_match match;

	vpad_command_add(commands, "P");
	for (int i = 0; i < 1000; i++)
		tap(commands, i, 2);
	vpad_command_advance(commands, 10 * NS_PER_SECOND);
	ck_assert(vpad_command_take(commands, &match));
	ck_assert_int_eq(match.time_ns, 1000 - 64);
	ck_assert_int_eq(match.control, 2);
	vpad_command_advance(commands, INT64_MAX);
	ck_assert(!vpad_command_take(commands, &match));
	vpad_command_free(commands);
}

START_TEST(a_charge_outlasts_the_history)
{
	struct vpad_commands *commands = bout_matcher();
	struct vpad_match match;

	vpad_command_add(commands, "[4]6P");
	for (int ms = 0; ms < 800; ms++)
		feed(commands, ms * NS_PER_MS, VPAD_EVENT_MOVE, BOUT_STICK,
		     ms % 2 ? 1 : 4);
	feed(commands, 800 * NS_PER_MS, VPAD_EVENT_MOVE, BOUT_STICK, 6);
	tap(commands, 800 * NS_PER_MS, 0);
	ck_assert(vpad_command_take(commands, &match));
	vpad_command_free(commands);
}

START_TEST(defaults_apply_to_later_moves)
{
	struct vpad_commands *commands = bout_matcher();
	struct vpad_match match;

	vpad_command_add(commands, "[P]");
	ck_assert_int_eq(vpad_command_defaults(commands, "hold=2s"), 0);
	ck_assert_int_eq(vpad_command_defaults(commands, "hold=1s x"), -EINVAL);
	vpad_command_add(commands, "[P]");
	feed(commands, 0, VPAD_EVENT_PRESS, 0, 0);
	vpad_command_advance(commands, 3 * NS_PER_SECOND);
	ck_assert(vpad_command_take(commands, &match) && match.move == 0);
	ck_assert(vpad_command_take(commands, &match) && match.move == 1);
	ck_assert_int_eq(match.time_ns, 2 * NS_PER_SECOND);
	vpad_command_free(commands);
}

START_TEST(a_state_fits_only_its_moves)
{
	struct vpad_commands *commands = bout_matcher();
	void *state = malloc(vpad_command_state_size());

	vpad_command_save(commands, state);
	ck_assert_int_eq(vpad_command_add(commands, "P>P>nonsense"), -EINVAL);
	ck_assert_int_eq(vpad_command_restore(commands, state), 0);
	ck_assert_int_eq(vpad_command_add(commands, "P"), 0);
	ck_assert_int_eq(vpad_command_restore(commands, state), -EINVAL);
	vpad_command_free(commands);
	free(state);
}

START_TEST(bad_set_up_is_refused)
{
	struct vpad_commands *commands;

	ck_assert_int_eq(vpad_command_new(&commands), 0);
	ck_assert_int_eq(vpad_command_button(commands, "b1", 0), -EINVAL);
	ck_assert_int_eq(vpad_command_button(commands, "Flick", 0), -EINVAL);
	ck_assert_int_eq(vpad_command_button(commands, "P", -ENOENT), -EINVAL);
	ck_assert_int_eq(vpad_command_sticks(commands, 0, -ENOENT), -EINVAL);
	for (int i = 0; i <= 32; i++)
		ck_assert_int_eq(vpad_command_button(commands, "P", i),
				 i < 32 ? 0 : -E2BIG);
	ck_assert_int_eq(vpad_command_add(commands, "P,6"), -EINVAL);
	ck_assert_ptr_nonnull(
		strstr(vpad_error(), "column 3: the step needs a stick"));
	for (int i = 0; i <= 4096; i++)
		ck_assert_int_eq(vpad_command_add(commands, "[P]"),
				 i < 4096 ? i : -E2BIG);
	vpad_command_free(commands);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, bouts_make_every_move);
	tcase_add_loop_test(tests, frames_make_no_difference, 0, SEEDS);
	tcase_add_loop_test(tests, rollback_makes_no_difference, 0, SEEDS);
	tcase_add_test(tests, a_slow_frame_still_gets_its_matches);
	tcase_add_test(tests, a_charge_outlasts_the_history);
	tcase_add_test(tests, defaults_apply_to_later_moves);
	tcase_add_test(tests, a_state_fits_only_its_moves);
	tcase_add_test(tests, bad_set_up_is_refused);
}
