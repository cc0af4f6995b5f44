#include "config.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "beat/library/library.h"
#include "beat/library/performance.h"
#include "scratch-folder.h"
#include "unit.h"

#define SONGS "vpad-beat/songs/"
#define BUILTIN_COUNT 6

static struct store store;
static struct problem problem;

static bool save(const char *hash, struct score score)
{
	static struct stroke strokes[2000];
	struct replay replay = { .strokes = strokes,
				 .stroke_count = ARRAY_LENGTH(strokes) };

	return store_save_play(&store, hash, &score, &replay, &problem);
}

static void reopen(void)
{
	store_close(&store);
	store_open(&store);
}

static struct score score_of(struct performance *play)
{
	struct judge judge;

	judge_start(&judge, play->song.chart, &play->replay);
	judge_finish(&judge);
	judge_free(&judge);
	return judge.score;
}

START_TEST(replays_with_the_same_draws_lanes_and_result)
{
	struct booking booking = { "chart.bms", PERFORMER_AUTOPLAY, 0 };
	struct performance first, again;

	write_file(
		booking.path,
		"#RANDOM 1000000\n#IF 1\n#00113:01\n#ELSE\n#00114:0101\n#ENDIF\n"
		"#00011:01\n#00119:010101\n#00252:0101");
	store_open(&store);
	store.settings[SETTING_LANES] = ARRANGEMENT_RANDOM;
	store.settings[SETTING_GAUGE] = GAUGE_EASY;
	ck_assert(performance_open(&first, &booking, &store, &problem));
	for (size_t i = 0; i < first.replay.stroke_count; i++)
		first.replay.strokes[i].time += (int64_t)i * 7654321 - 30000001;

	struct score score = score_of(&first);
	ck_assert(store_save_play(&store, first.song.hash, &score,
				  &first.replay, &problem));
	reopen();
	booking.performer = PERFORMER_REPLAY;
	ck_assert(performance_open(&again, &booking, &store, &problem));

	struct score replayed = score_of(&again);
	ck_assert(score.fast && score.slow);
	ck_assert_mem_eq(replayed.counts, score.counts, sizeof(score.counts));
	ck_assert_double_eq(replayed.gauge, score.gauge);
	ck_assert_int_eq(again.replay.gauge, GAUGE_EASY);
	ck_assert_int_eq(again.replay.strokes[0].time, -30000001);
	performance_close(&first);
	performance_close(&again);
	store_close(&store);
}

START_TEST(keeps_the_best_of_each_figure)
{
	store_open(&store);
	ck_assert(save(
		"a",
		(struct score){
			9, { 9 }, 9, .lamp = LAMP_ASSIST, .assisted = true }));
	ck_assert(save(
		"a",
		(struct score){ 9, { 5, 0, 0, 4 }, 5, .lamp = LAMP_FAILED }));
	ck_assert(save("a", (struct score){
				    9, { 1, 7, 0, 1 }, 8, .lamp = LAMP_HARD }));
	ck_assert(
		save("b", (struct score){ 9, { 1 }, 1, .lamp = LAMP_FAILED }));

	struct record record = store_record(&store, "a");
	ck_assert_int_eq(record.plays, 3);
	ck_assert_int_eq(record.ex_score, 10);
	ck_assert_int_eq(record.play, 2);
	ck_assert_int_eq(record.lamp, LAMP_HARD);
	ck_assert_int_eq(store_record(&store, "b").min_misses, -1);
	store_close(&store);
}

/* Saves `count` plays, writing a byte to `fd` after each. */
static pid_t start_saver(int count, int fd)
{
	pid_t child = fork();

	if (child)
		return child;
	store_open(&store);
	while (count--)
		if (!save("a", (struct score){ .notes = 1 }) ||
		    write(fd, "", 1) < 0)
			_exit(EXIT_FAILURE);
	_exit(EXIT_SUCCESS);
}

static int count_whole_plays(void)
{
	struct replay replay;

	store_open(&store);

	int plays = store_record(&store, "a").plays;
	for (int play = 1; play <= plays; play++) {
		ck_assert(store_load_replay(&store, "a", play, &replay,
					    &problem));
		replay_clear(&replay);
	}
	store_close(&store);
	return plays;
}

START_TEST(loses_nothing_when_killed_while_saving)
{
	for (int round = 0, confirmed = 0; round < 15; round++) {
		int ends[2];
		char byte;

		ck_assert(!pipe(ends));

		pid_t child = start_saver(1000000, ends[1]);
		close(ends[1]);
		ck_assert_int_eq(read(ends[0], &byte, 1), 1);
		/* A different moment of the next save each time. */
		usleep(150 * round);
		kill(child, SIGKILL);
		waitpid(child, NULL, 0);
		for (confirmed++; read(ends[0], &byte, 1) == 1;)
			confirmed++;
		close(ends[0]);
		ck_assert_int_ge(count_whole_plays(), confirmed);
	}
}

START_TEST(lets_several_games_start_and_save_at_once)
{
	int ends[2], status;

	ck_assert(!pipe(ends));
	for (int i = 0; i < 3; i++)
		start_saver(10, ends[1]);
	while (wait(&status) > 0)
		ck_assert_int_eq(status, 0);
	ck_assert_int_eq(count_whole_plays(), 30);
}

START_TEST(keeps_the_settings_that_two_games_change)
{
	struct store other;

	store_open(&store);
	store_open(&other);
	store.settings[SETTING_OFFSET] = -12;
	other.settings[SETTING_GAUGE] = GAUGE_HARD;
	ck_assert(store_save_settings(&store, &problem));
	ck_assert(store_save_settings(&other, &problem));
	store_close(&other);
	reopen();
	ck_assert_int_eq(store.settings[SETTING_OFFSET], -12);
	ck_assert_int_eq(store.settings[SETTING_GAUGE], GAUGE_HARD);
	store_close(&store);
}

START_TEST(leaves_a_later_format_alone_and_says_so)
{
	sqlite3 *file;

	store_open(&store);
	ck_assert(save("a", (struct score){ 0 }));
	ck_assert(database_run(store.database, "PRAGMA user_version = 2"));
	reopen();
	ck_assert(!save("a", (struct score){ 0 }));
	ck_assert(strstr(problem.text, "a later vpad-beat"));
	store_close(&store);
	sqlite3_open("vpad-beat/scores.db", &file);
	ck_assert(database_run(file, "PRAGMA user_version = 1"));
	sqlite3_close(file);
	ck_assert_int_eq(count_whole_plays(), 1);
}

static void open_scanned(struct library *library)
{
	store_open(&store);
	library_open(library, &store, &problem);
	while (library->scanning)
		usleep(1000);
	library_reload(library);
}

static void close_library(struct library *library)
{
	library_close(library);
	store_close(&store);
}

static void assert_titles(struct library *library, const char *search,
			  const char *expected)
{
	char titles[256] = "", *end = titles;

	library_arrange(library, search);
	for (size_t i = 0; i < library->row_count; i++)
		end += sprintf(end, "%s;", library->rows[i].entry->title);
	ck_assert_str_eq(titles, expected);
}

START_TEST(scans_past_bad_files_and_loops_and_only_what_changed)
{
	struct library library;

	write_file("vpad-beat/index.db", "A damaged index is made again.");
	write_file(SONGS "a/bad.bms", "no chart");
	write_file(SONGS "a/b/One.BME", "#TITLE It's'); --\n#00111:01");
	write_file(SONGS "two.pms", "#00111:01");
	write_file(SONGS "notes.txt", "#00111:01");
	ck_assert(!symlink("..", SONGS "a/b/loop"));
	open_scanned(&library);
	assert_titles(&library, "/songs/", "It's'); --;two.pms;bad.bms;");
	ck_assert(strstr(library.rows[2].entry->fault, "not a BMS chart"));
	close_library(&library);

	open_scanned(&library);
	ck_assert_uint_eq(library.progress.changes, 0);
	ck_assert_uint_eq(library.entry_count, 3 + BUILTIN_COUNT);
	close_library(&library);

	write_file(SONGS "a/bad.bms", "#TITLE Mended\n#00111:01");
	ck_assert(!unlink(SONGS "two.pms"));
	open_scanned(&library);
	ck_assert_uint_eq(library.progress.changes, 2);
	assert_titles(&library, "/songs/", "It's'); --;Mended;");
	close_library(&library);
}

START_TEST(searches_sorts_and_filters)
{
	struct library library;

	write_file(SONGS "1.bms",
		   "#TITLE b [A]\n#ARTIST Ann\n#PLAYLEVEL 9\n#00111:01");
	write_file(SONGS "2.bms",
		   "#TITLE b [N]\n#ARTIST Zed\n#PLAYLEVEL 2\n#00111:01");
	write_file(SONGS "3.bms",
		   "#TITLE A 花\n#ARTIST Max\n#PLAYLEVEL 5\n#00119:01");
	open_scanned(&library);
	assert_titles(&library, ".bms", "A 花;b [N];b [A];");
	assert_titles(&library, "MAX 花", "A 花;");
	ck_assert(save(library.rows[0].entry->hash,
		       (struct score){ .notes = 1, .lamp = LAMP_EASY }));
	library_reload(&library);
	store.settings[SETTING_SORT] = SORT_LEVEL;
	assert_titles(&library, ".bms", "b [N];A 花;b [A];");
	ck_assert_int_eq(library.rows[1].record->lamp, LAMP_EASY);
	store.settings[SETTING_SORT] = SORT_ARTIST;
	store.settings[SETTING_MODE] = 1 + MODE_5K;
	assert_titles(&library, ".bms", "b [A];b [N];");
	close_library(&library);
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, scratch_folder_enter,
				  scratch_folder_remove);
	tcase_add_test(tests, replays_with_the_same_draws_lanes_and_result);
	tcase_add_test(tests, keeps_the_best_of_each_figure);
	tcase_add_test(tests, loses_nothing_when_killed_while_saving);
	tcase_add_test(tests, lets_several_games_start_and_save_at_once);
	tcase_add_test(tests, keeps_the_settings_that_two_games_change);
	tcase_add_test(tests, leaves_a_later_format_alone_and_says_so);
	tcase_add_test(tests,
		       scans_past_bad_files_and_loops_and_only_what_changed);
	tcase_add_test(tests, searches_sorts_and_filters);
}
