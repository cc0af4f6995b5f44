#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/chart/chart.h"
#include "unit.h"

/* At this tempo a measure lasts 2000 ms. */
#define BPM "#BPM 120\n"
#define NOTE "#00011:01\n"

static struct problem problem;

static struct chart *parse_with(const char *text, struct chart_request request)
{
	return chart_parse(text, strlen(text), &request, &problem);
}

static struct chart *parse(const char *text)
{
	struct chart *chart = parse_with(text, (struct chart_request){ 0 });

	ck_assert_msg(chart, "%s", problem.text);
	return chart;
}

/* "11@2000", then "-3000" if long, "!" for a mine or "?" if invisible. */
static void assert_notes(struct chart *chart, const char *expected)
{
	char text[1024] = "", *end = text;

	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];

		end += sprintf(end, "%s%x@%.9g", i ? " " : "", note->channel,
			       (double)note->time / NS_PER_MS);
		if (note->kind == NOTE_LONG)
			end += sprintf(end, "-%.9g",
				       (double)note->end / NS_PER_MS);
		if (!note_is_playable(note))
			end = stpcpy(end, note->kind == NOTE_MINE ? "!" : "?");
	}
	ck_assert_str_eq(text, expected);
	chart_free(chart);
}

/* clang-format off */
static const char *const timings[][2] = {
	{ "#01311:01", "11@24000" },
	{ BPM "#00111:01000102", "11@2000 11@3000 11@3500" },
	{ BPM "#00111:01010", "11@2000 11@3000" },
	{ BPM "#00002:0.75\n#00111:01\n#00211:01", "11@1500 11@3500" },
	{ BPM "#00002:0,75\n#00111:01", "11@1500" },
	{ BPM "#00002:3\n#00002:2\n#00111:01", "11@4000" },
	{ BPM "#00003:00F0\n#00111:01", "11@1500" },
	{ BPM "#BPM01 60\n#00008:0001\n#00003:00F0\n#00111:01", "11@3000" },
	{ BPM "#EXBPM01 60\n#00008:01\n#00111:01", "11@4000" },
	{ BPM "#BPM01 -60\n#00008:0102\n#00111:01", "11@2000" },
	/* The note sounds, the tempo changes, and then the stop runs. */
	{ BPM "#STOP01 96\n#00109:01\n#00103:F0\n#00111:0101", "11@2000 11@3000" },
	{ BPM "#STOP01 -48\n#00002:0.5\n#00009:01\n#00111:01", "11@1500" },
	{ BPM "#SCROLL01 0\n#000SC:01\n#00111:01", "11@2000" },
	{ BPM "#00111:0100\n#00111:000001\n#00111:02", "11@2000 11@3333.33333" },
	{ BPM "#00151:01\n#00351:0001", "11@2000-7000" },
	{ BPM "#00251:01\n#00151:01", "11@2000-4000" },
	{ BPM NOTE "#00152:01", "11@0" },
	{ BPM "#00111:01\n#00151:0101", "11@2000-3000" },
	{ BPM "#00151:0101\n#00111:00010101\n#001D1:00010000", "11@2000-3000 11@3500" },
	{ BPM "#00111:zz0101zz\n#LNOBJ ZZ", "11@2500 11@3000-3500" },
	{ BPM "#BASE 62\n#LNOBJ zz\n#00111:01ZZ01zz", "11@2000 11@2500 11@3000-3500" },
	{ BPM "#LNTYPE 2\n#00151:01010001\n#00251:0100", "11@2000-3000 11@3500-5000" },
	{ BPM NOTE "#00132:01\n#001E3:01", "11@0 12@2000? 23@2000!" },
	{ BPM NOTE "#00117:01\n#00104:01", "11@0" },
	{ "#bpm 120\r#00111:01\r\n#00211:01", "11@2000 11@4000" },
	{ "\xef\xbb\xbf  #BPM\t120 \n\t#00111: 01 01 ; two", "11@2000 11@3000" },
	{ "＃BPM　120\n#00111 01", "11@2000" },
	{ BPM "#BPM\n#00111:01", "11@2000" },
};

#define NESTED \
	"#RANDOM 2\n#IF 1\n#00011:01\n" \
	"#RANDOM 2\n#IF 1\n#00012:01\n#ENDIF\n#IF 2\n#00013:01\n#ENDIF\n" \
	"#ENDIF\n#IF 2\n#00014:01\n" \
	"#RANDOM 2\n#IF 2\n#00015:01\n#ENDIF\n#ENDRANDOM\n#ENDIF\n"
#define CHAIN \
	"#RANDOM 3\n#IF 1\n#00011:01\n#ELSEIF 2\n#00012:01\n#ELSE\n#00013:01\n#ENDIF"
#define SWITCH \
	"#SWITCH 4\n#CASE 1\n#00011:01\n#CASE 2\n#00012:01\n#SKIP\n" \
	"#CASE 3\n#00013:01\n#SKIP\n#DEF\n#00014:01\n#ENDSW\n#00015:01"

static const struct {
	const char *text;
	uint32_t draws[2];
	const char *notes;
} branches[] = {
	{ NESTED, { 1, 1 }, "11@0 12@0" },
	{ NESTED, { 1, 2 }, "11@0 13@0" },
	{ NESTED, { 2, 1 }, "14@0" },
	{ NESTED, { 2, 2 }, "14@0 15@0" },
	{ CHAIN, { 1 }, "11@0" },
	{ CHAIN, { 2 }, "12@0" },
	{ CHAIN, { 3 }, "13@0" },
	{ SWITCH, { 1 }, "11@0 12@0 15@0" },
	{ SWITCH, { 3 }, "13@0 15@0" },
	{ SWITCH, { 4 }, "14@0 15@0" },
	{ "#SETRANDOM 2\n#IF 2\n#00012:01\n#ENDIF", { 1 }, "12@0" },
	{ "#RONDAM2\n#IF1\n#00011:01\n#END IF\n#00013:01", { 2 }, "13@0" },
	{ "#random 2\n#if 1\n#00011:01\n#IFEND\n#00013:01", { 2 }, "13@0" },
	{ "#RANDOM 2\n#IF 1\n#00011:01\n#IF 2\n#00012:01", { 2 }, "12@0" },
	{ "#SWITCH 2\n#CASE 1\n#DEFEXRANK 50\n#CASE 9\n#00011:01\n#ENDSW\n#00012:01", { 2 }, "12@0" },
};

static const char *const titles[][2] = {
	{ "#TITLE 表と凋花 \n" NOTE, "表と凋花" },
	/* The second byte of this one is a backslash. */
	{ NOTE "#TITLE \x95\x5c", "表" },
	{ "#TITLE \xc7\xd1\xb1\xdb\xfd\xa1\n" NOTE, "한글爻" },
	{ "#TITLE a\n#TITLE b\n" NOTE, "b" },
	{ "#TITLE \033[2J\a\xc2\x9bm\tx\n" NOTE, "?[2J???m x" },
};

static const char *const failures[][2] = {
	{ "", "not a BMS chart" },
	{ "Dear player,\n# a heading\n", "not a BMS chart" },
	{ "#TITLE Silence\n#00101:01\n#001D1:01", "no notes" },
	{ "#BPM 1e-9\n#00111:01", "lasts more than 1000 hours" },
	{ "#STOP01 1e308\n#00009:01\n#00111:01", "lasts more than" },
};

static const char *const warnings[][2] = {
	{ NOTE "#BPM fast", "line 2: a number is expected" },
	{ NOTE "#BPM nan", "line 2: a number is expected" },
	{ NOTE "\r\n#00102:0", "line 3: the number must be above 0" },
	{ NOTE "#00111:0*", "line 2: an object has a wrong digit" },
	{ NOTE "#0111:01", "line 2: expected #mmmCC:data" },
	{ NOTE "#TITLE \xff\xff", "some text is not UTF-8, CP932 or EUC-KR, and shows as '?'" },
};
/* clang-format on */

START_TEST(times_notes)
{
	assert_notes(parse(timings[_i][0]), timings[_i][1]);
}

START_TEST(follows_branches)
{
	uint32_t draws[] = { branches[_i].draws[0], branches[_i].draws[1] };
	struct chart_request request = { .draws = { draws, 2 } };

	assert_notes(parse_with(branches[_i].text, request),
		     branches[_i].notes);
}

START_TEST(draws_every_value_and_records_it)
{
	unsigned short random[3] = { 1, 2, 3 };
	int seen[4] = { 0 };

	for (int i = 0; i < 60; i++) {
		struct chart *chart = parse_with(
			CHAIN, (struct chart_request){ .random = random });

		ck_assert_uint_eq(chart->draws.count, 1);
		ck_assert_uint_eq(chart->notes[0].lane, chart->draws.values[0]);
		seen[chart->notes[0].lane]++;
		chart_free(chart);
	}
	ck_assert(!seen[0] && seen[1] && seen[2] && seen[3]);
}

START_TEST(decodes_and_cleans_titles)
{
	struct chart *chart = parse(titles[_i][0]);

	ck_assert_str_eq(chart->title, titles[_i][1]);
	chart_free(chart);
}

START_TEST(says_what_is_wrong)
{
	ck_assert(!parse_with(failures[_i][0], (struct chart_request){ 0 }));
	ck_assert_msg(strstr(problem.text, failures[_i][1]), "%s",
		      problem.text);
}

START_TEST(says_what_it_skips)
{
	struct chart *chart = parse(warnings[_i][0]);

	ck_assert_str_eq(chart->warning.text, warnings[_i][1]);
	chart_free(chart);
}

static void assert_refused(const char *start, const char *part, size_t times,
			   const char *reason)
{
	char *text = allocate(strlen(start) + times * strlen(part) + 1, 1);
	char *end = stpcpy(text, start);

	while (times--)
		end = stpcpy(end, part);
	ck_assert(!parse_with(text, (struct chart_request){ 0 }));
	ck_assert_msg(strstr(problem.text, reason), "%s", problem.text);
	free(text);
}

START_TEST(refuses_past_its_limits)
{
	assert_refused("#00111:", "01", CHART_MAX_OBJECTS + 1, "objects");
	assert_refused(NOTE, "#RANDOM 1\n#IF 1\n", CHART_MAX_NESTING, "blocks");
}

START_TEST(tells_ids_apart_by_case_only_in_base_62)
{
#define SOUNDS "#WAV0a small\n#WAV0A large\n#WAV0B unused\n#00011:0a\n"
	struct chart *folded = parse(SOUNDS), *exact = parse(SOUNDS "#BASE 62");

	ck_assert_str_eq(folded->sounds[folded->notes[0].sound], "large");
	ck_assert_str_eq(exact->sounds[exact->notes[0].sound], "small");
	ck_assert_ptr_null(folded->sounds[11]);
	chart_free(folded);
	chart_free(exact);
}

START_TEST(keeps_every_background_sound)
{
	struct chart *chart = parse(BPM "#00101:0001\n#00101:0002\n"
					"#00151:0404\n#00111:00030000");

	ck_assert_uint_eq(chart->background_count, 3);
	ck_assert_uint_eq(chart->background[0].sound, 3);
	ck_assert_int_eq(chart->background[2].time, 3 * NS_PER_SECOND);
	chart_free(chart);
}

START_TEST(scrolls_stops_and_finds_the_main_tempo)
{
	static const double positions[] = { 0, 2, 4, 4, 8, 12, 20 };
	struct chart *chart =
		parse(BPM "#STOP01 96\n#SCROLL01 2\n#00109:01\n#001SC:01\n"
			  "#00203:F0\n#00011:01\n#00211:0101");

	for (size_t i = 0; i < ARRAY_LENGTH(positions); i++)
		ck_assert_double_eq_tol(
			chart_position_at(chart, (int64_t)i * NS_PER_SECOND),
			positions[i], 1e-6);
	ck_assert_double_eq(chart->notes[2].position, 16);
	ck_assert_double_eq(chart->main_bpm, 240);
	ck_assert_double_eq(chart->min_bpm, 120);
	chart_free(chart);
}

START_TEST(takes_no_warp_for_the_main_tempo)
{
	struct chart *chart =
		parse(BPM "#BPM01 99999\n#00108:01\n" NOTE "#00111:010101");

	ck_assert_double_eq(chart->main_bpm, 120);
	chart_free(chart);
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, times_notes, 0, ARRAY_LENGTH(timings));
	tcase_add_loop_test(tests, follows_branches, 0, ARRAY_LENGTH(branches));
	tcase_add_test(tests, draws_every_value_and_records_it);
	tcase_add_loop_test(tests, decodes_and_cleans_titles, 0,
			    ARRAY_LENGTH(titles));
	tcase_add_loop_test(tests, says_what_is_wrong, 0,
			    ARRAY_LENGTH(failures));
	tcase_add_loop_test(tests, says_what_it_skips, 0,
			    ARRAY_LENGTH(warnings));
	tcase_add_test(tests, refuses_past_its_limits);
	tcase_add_test(tests, tells_ids_apart_by_case_only_in_base_62);
	tcase_add_test(tests, keeps_every_background_sound);
	tcase_add_test(tests, takes_no_warp_for_the_main_tempo);
	tcase_add_test(tests, scrolls_stops_and_finds_the_main_tempo);
}
