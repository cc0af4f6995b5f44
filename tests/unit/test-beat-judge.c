/* Properties of whole plays; tests/scenarios/beat has the rules one by one. */
#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/builtin/charts.h"
#include "beat/judge/judge.h"
#include "beat/library/song.h"
#include "unit.h"

#define BUILTIN_COUNT 6
#define SEEDS 12

/* How a recording reaches the judge. */
struct delivery {
	int fps;
	int64_t stall; /* once a second, a frame takes this much longer */
	int64_t lag;   /* strokes arrive up to this long after their time */
};

static struct song open_builtin(int index)
{
	struct problem problem;
	struct song song;

	ck_assert(song_open(&song, builtin_path(index),
			    (struct chart_request){ 0 }, &problem));
	return song;
}

static int compare_times(const void *a, const void *b)
{
	return COMPARE(((const struct stroke *)a)->time,
		       ((const struct stroke *)b)->time);
}

/* A player who is off by up to `spread`, and now and then misses. */
static struct replay sloppy_play(const struct chart *chart, uint32_t spread,
				 unsigned short random[3])
{
	struct replay play = { .gauge = random_below(random, GAUGE_COUNT),
			       .given_up = NEVER };

	replay_autoplay(&play, chart);
	for (size_t i = 0; i < play.stroke_count; i++) {
		play.strokes[i].time +=
			(int64_t)random_below(random, 2 * spread) - spread;
		if (!random_below(random, 80))
			play.strokes[i].lane = random_below(random, 6);
	}
	sort(play.strokes, play.stroke_count, sizeof(*play.strokes),
	     compare_times);
	return play;
}

static void deliver(struct judge *judge, const struct replay *recording,
		    struct delivery delivery, unsigned short random[3])
{
	int64_t now = 0;

	for (size_t next = 0, frame = 0; next < recording->stroke_count;
	     frame++) {
		int64_t arrived = now - random_below(random, delivery.lag);

		while (next < recording->stroke_count &&
		       recording->strokes[next].time <= arrived)
			judge_stroke(judge, recording->strokes[next++]);
		judge_advance(judge, now);
		now += NS_PER_SECOND / delivery.fps +
		       (frame % delivery.fps ? 0 : delivery.stall);
	}
}

static void assert_same_result(const struct judge *a, const struct judge *b)
{
	ck_assert_mem_eq(a->score.counts, b->score.counts,
			 sizeof(a->score.counts));
	ck_assert_int_eq(a->score.max_combo, b->score.max_combo);
	ck_assert_int_eq(a->score.lamp, b->score.lamp);
	ck_assert_double_eq(a->score.gauge, b->score.gauge);
	ck_assert_int_eq(a->error_sum, b->error_sum);
	ck_assert_mem_eq(a->gauge_graph, b->gauge_graph,
			 sizeof(a->gauge_graph));
}

START_TEST(judges_alike_at_any_frame_rate_and_across_stalls)
{
	static const struct delivery deliveries[] = {
		{ 15, 0, 0 },
		{ 1000, 0, 0 },
		{ 120, 200 * NS_PER_MS, 0 },
		{ 60, 0, 300 * NS_PER_MS },
	};
	unsigned short random[3] = { 1, 2, _i * 5000 };
	struct song song = open_builtin(_i % BUILTIN_COUNT);
	struct replay recording =
		sloppy_play(song.chart, (30 + 15 * _i) * NS_PER_MS, random);
	struct judge whole;

	judge_start(&whole, song.chart, &recording);
	judge_finish(&whole);
	ck_assert_int_gt(whole.score.counts[GRADE_GREAT], 0);
	for (size_t i = 0; i < ARRAY_LENGTH(deliveries); i++) {
		struct replay live = { .gauge = recording.gauge,
				       .given_up = NEVER };
		struct judge judge;

		judge_start(&judge, song.chart, &live);
		deliver(&judge, &recording, deliveries[i], random);
		judge_finish(&judge);
		assert_same_result(&judge, &whole);
		judge_free(&judge);
		replay_clear(&live);
	}
	judge_free(&whole);
	replay_clear(&recording);
	song_close(&song);
}

START_TEST(autoplays_each_builtin_chart_perfectly_on_random_lanes)
{
	struct song song = open_builtin(_i);
	struct replay replay = { .arrangement = ARRANGEMENT_RANDOM,
				 .given_up = NEVER };
	struct judge judge;

	ck_assert_int_eq(song.chart->mode->id, _i < 3 ? MODE_5K : MODE_7K);
	ck_assert_str_eq(song.chart->warning.text, "");
	replay_choose_lanes(&replay, song.chart->mode,
			    (unsigned short[]){ 4, 5, 6 });
	replay_arrange(&replay, song.chart);
	replay_autoplay(&replay, song.chart);
	judge_start(&judge, song.chart, &replay);
	judge_finish(&judge);
	ck_assert_int_eq(score_ex(&judge.score),
			 2 * song.chart->playable_count);
	ck_assert_int_eq(judge.score.lamp, LAMP_FULL_COMBO);
	judge_free(&judge);
	replay_clear(&replay);
	song_close(&song);
}

START_TEST(shuffles_keys_within_their_side)
{
	const struct mode *mode = &modes[_i];
	struct replay replay = { .arrangement = ARRANGEMENT_RANDOM };
	unsigned short random[3] = { 7, 8, 9 };
	unsigned reached = 0;

	for (int round = 0; round < 100; round++) {
		unsigned used = 0;

		replay_choose_lanes(&replay, mode, random);
		for (int lane = 0; lane < mode->lane_count; lane++) {
			int to = replay.lanes[lane];

			ck_assert(mode->lanes[lane].key || to == lane);
			ck_assert_int_eq(mode_side(mode, to),
					 mode_side(mode, lane));
			used |= 1U << to;
		}
		ck_assert_uint_eq(used, (1U << mode->lane_count) - 1);
		reached |= 1U << replay.lanes[1];
	}
	ck_assert_int_eq(__builtin_popcount(reached),
			 mode->lane_count / mode->sides - !mode->lanes[0].key);
}

START_TEST(fails_a_song_that_is_left_with_a_full_gauge)
{
	struct song song = open_builtin(0);
	struct replay replay = { .given_up = song.chart->length / 2 };
	struct judge judge;

	replay_autoplay(&replay, song.chart);
	judge_start(&judge, song.chart, &replay);
	judge_finish(&judge);
	ck_assert(gauge_is_clear(&judge.gauge));
	ck_assert_int_eq(judge.score.lamp, LAMP_FAILED);
	judge_free(&judge);
	replay_clear(&replay);
	song_close(&song);
}

START_TEST(scales_hard_damage_by_the_length_of_the_chart)
{
	static const int after_a_poor[][2] = { { 5000, 90 }, { 1000, 90 },
					       { 750, 85 },  { 500, 80 },
					       { 125, 60 },  { 10, 50 } };

	for (size_t i = 0; i < ARRAY_LENGTH(after_a_poor); i++) {
		struct gauge gauge;

		gauge_start(&gauge, GAUGE_HARD, 300, after_a_poor[i][0]);
		gauge_judge(&gauge, GRADE_POOR);
		ck_assert_double_eq(gauge.value, after_a_poor[i][1]);
	}
}

START_TEST(gives_dj_levels_by_ninths)
{
	static const char *const levels[] = { "F", "E", "D",  "C",
					      "B", "A", "AA", "AAA" };

	for (int i = 1; i < 8; i++) {
		ck_assert_str_eq(dj_level(200 * (i + 1), 900), levels[i]);
		ck_assert_str_eq(dj_level(200 * (i + 1) - 1, 900),
				 levels[i - 1]);
	}
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests,
			    judges_alike_at_any_frame_rate_and_across_stalls, 0,
			    SEEDS);
	tcase_add_loop_test(
		tests, autoplays_each_builtin_chart_perfectly_on_random_lanes,
		0, BUILTIN_COUNT);
	tcase_add_loop_test(tests, shuffles_keys_within_their_side, 0,
			    MODE_COUNT);
	tcase_add_test(tests, fails_a_song_that_is_left_with_a_full_gauge);
	tcase_add_test(tests, scales_hard_damage_by_the_length_of_the_chart);
	tcase_add_test(tests, gives_dj_levels_by_ninths);
}
