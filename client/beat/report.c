#include "config.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "beat/audio/soundtrack.h"
#include "beat/report.h"

/* Leaves headroom for chords, as the volume setting does at first. */
#define RENDER_GAIN 0.5

static void warn_about(const char *path, const char *what)
{
	struct problem warning;

	fail(&warning, "%s: %s", path, what);
	if (*what)
		warnx("%s", warning.text);
}

static bool open_song(struct song *song, const char *path,
		      struct problem *problem)
{
	struct problem why;

	if (!song_open(song, path, (struct chart_request){ 0 }, &why))
		return fail(problem, "%s: %s", path, why.text);
	warn_about(path, song->chart->warning.text);
	return true;
}

static void print_milliseconds(int64_t time)
{
	int64_t microseconds = (time + NS_PER_US / 2) / NS_PER_US;

	printf("%" PRId64 ".%03d", microseconds / 1000,
	       (int)(microseconds % 1000));
}

static int compare_notes(const void *left, const void *right)
{
	const struct note *a = left, *b = right;

	return a->time != b->time ? COMPARE(a->time, b->time)
				  : a->channel - b->channel;
}

bool report_notes(const struct booking *booking, struct problem *problem)
{
	struct song song;

	if (!open_song(&song, booking->path, problem))
		return false;

	struct chart *chart = song.chart;
	sort(chart->notes, chart->note_count, sizeof(*chart->notes),
	     compare_notes);
	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];

		if (!note_is_playable(note))
			continue;
		print_milliseconds(note->time);
		printf("\t%02x\t", note->channel);
		if (note->kind == NOTE_LONG)
			print_milliseconds(note->end);
		putchar('\n');
	}
	song_close(&song);
	return true;
}

bool report_info(const struct booking *booking, struct problem *problem)
{
	struct song song;
	int sounds = 0;

	if (!open_song(&song, booking->path, problem))
		return false;

	const struct chart *chart = song.chart;
	for (size_t id = 0; id < SOUND_COUNT; id++)
		sounds += chart->sounds[id] != NULL;
	printf("title: %s\nsubtitle: %s\nartist: %s\nsubartist: %s\ngenre: %s\n",
	       chart->title, chart->subtitle, chart->artist, chart->subartist,
	       chart->genre);
	printf("mode: %s\nlevel: %d\ndifficulty: %d\nrank: %d\n",
	       chart->mode->name, chart->level, chart->difficulty, chart->rank);
	printf("notes: %d\nlong_notes: %d\nmines: %d\nsounds: %d\n",
	       chart->playable_count, chart->long_count, chart->mine_count,
	       sounds);
	printf("bpm: %.10g\nmin_bpm: %.10g\nmax_bpm: %.10g\nlength_ms: ",
	       chart->main_bpm, chart->min_bpm, chart->max_bpm);
	print_milliseconds(chart->length);
	printf("\nsha256: %s\n", song.hash);
	song_close(&song);
	return true;
}

void print_score(const struct score *score)
{
	printf("%s, %s, EX %d/%d, combo %d, gauge %d%%",
	       lamp_names[score->lamp], dj_level(score_ex(score), score->notes),
	       score_ex(score), 2 * score->notes, score->max_combo,
	       (int)score->gauge);
	for (enum grade grade = 0; grade < GRADE_COUNT; grade++)
		printf(", %s %d", grade_names[grade], score->counts[grade]);
	printf(", FAST %d, SLOW %d%s\n", score->fast, score->slow,
	       score->assisted ? ", assisted" : "");
}

bool report_scores(const struct booking *booking, struct problem *problem)
{
	struct store store;
	struct song song;
	size_t count;

	if (!open_song(&song, booking->path, problem))
		return false;
	store_open(&store);

	struct stored_play *plays = store_plays(&store, song.hash, &count);
	for (size_t i = 0; i < count; i++) {
		const struct tm *date = localtime(&(time_t){ plays[i].date });
		char text[64] = "";

		if (date)
			strftime(text, sizeof(text), "%F %T", date);
		printf("%" PRId64 "\t%s\t", plays[i].id, text);
		print_score(&plays[i].score);
	}
	free(plays);
	store_close(&store);
	song_close(&song);
	*problem = store.problem;
	return !*problem->text;
}

static bool write_performance(struct performance *performance, const char *path,
			      struct problem *problem)
{
	const struct chart *chart = performance->song.chart;
	struct bank *bank = bank_load(chart->sounds, performance->song.folder,
				      DEFAULT_RATE);
	struct soundtrack soundtrack =
		soundtrack_of(chart, &performance->replay);

	bank_wait(bank);
	for (size_t i = 0; i < bank->file_count; i++) {
		struct problem warning;

		if (!bank->files[i].fault)
			continue;
		fail(&warning, "%s %s", bank->files[i].name,
		     bank->files[i].fault);
		warnx("%s", warning.text);
	}

	bool written = soundtrack_write(
		&soundtrack, bank, RENDER_GAIN * chart->volume, path, problem);
	free(soundtrack.cues);
	bank_free(bank);
	return written;
}

static void print_result(struct performance *performance)
{
	struct judge judge;

	judge_start(&judge, performance->song.chart, &performance->replay);
	judge_finish(&judge);
	print_score(&judge.score);
	judge_free(&judge);
}

bool render(const struct booking *booking, const char *path,
	    struct problem *problem)
{
	bool replay = booking->performer == PERFORMER_REPLAY;
	struct performance performance;
	struct store store = { 0 };

	if (replay)
		store_open(&store);

	bool opened = performance_open(&performance, booking,
				       replay ? &store : NULL, problem);
	store_close(&store);
	if (!opened)
		return false;
	warn_about(booking->path, performance.song.chart->warning.text);

	bool written = write_performance(&performance, path, problem);
	if (written)
		print_result(&performance);
	performance_close(&performance);
	return written;
}
