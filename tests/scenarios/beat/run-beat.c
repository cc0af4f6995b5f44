/*
 * run-beat FPS: copies scenarios from standard input, writing their '>' lines
 * anew. A scenario is these lines, and then an empty one:
 *
 *   ; a comment
 *   #BPM 120                 the chart; at this tempo measure 001 is at 2000 ms
 *   with hard mirror         also easy, pms, auto-scratch, auto-hold, sounds
 *   press 1 1982 2100.5      a lane, from 0 on the left, and times in ms:
 *                            a press, its release, the next press...
 *   tap 1 1982 2500          presses, each released 1 ms later
 *   > 1982 lane 1 PGREAT -18 gauge 21.0
 *   > FULL COMBO ...
 */
#include "config.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/judge/judge.h"

struct scenario {
	char text[4096];
	struct chart_request request;
	struct replay replay;
	bool sounds;
	struct stroke *strokes;
	size_t stroke_count;
};

static double milliseconds(int64_t time)
{
	return round((double)time / NS_PER_US) / 1000;
}

static void print_judgement(void *data, const struct judgement *judgement)
{
	const struct judge *judge = data;

	printf("> %.9g lane %d %s %+g gauge %.2f\n",
	       milliseconds(judgement->time), judgement->lane,
	       grade_names[judgement->grade], milliseconds(judgement->error),
	       judge->gauge.value);
}

static void print_sound(void *data, const struct cue *cue)
{
	printf("> %.9g %s %d\n", milliseconds(cue->time),
	       cue->cut ? "cut" : "sound", cue->sound);
}

static void read_option(struct scenario *scenario, const char *word)
{
	struct replay *replay = &scenario->replay;

	if (strcmp(word, "easy") == 0)
		replay->gauge = GAUGE_EASY;
	else if (strcmp(word, "hard") == 0)
		replay->gauge = GAUGE_HARD;
	else if (strcmp(word, "mirror") == 0)
		replay->arrangement = ARRANGEMENT_MIRROR;
	else if (strcmp(word, "auto-scratch") == 0)
		replay->auto_scratch = true;
	else if (strcmp(word, "auto-hold") == 0)
		replay->auto_hold = true;
	else if (strcmp(word, "pms") == 0)
		scenario->request.pms = true;
	else if (strcmp(word, "sounds") == 0)
		scenario->sounds = true;
	else
		errx(EXIT_FAILURE, "no such option: %s", word);
}

static void read_strokes(struct scenario *scenario, char *text, bool taps)
{
	struct stroke stroke = { .lane = strtol(text, &text, 10) };

	for (char *end; *text != '\n'; text = end) {
		stroke.time = llround(strtod(text, &end) * NS_PER_MS);
		stroke.down = taps || !stroke.down;
		if (end == text)
			errx(EXIT_FAILURE, "not a time: %s", text);
		APPEND(scenario->strokes, scenario->stroke_count, stroke);
		if (taps)
			APPEND(scenario->strokes, scenario->stroke_count,
			       (struct stroke){ stroke.time + NS_PER_MS,
						stroke.lane, false });
	}
}

static void read_line(struct scenario *scenario, char *line)
{
	size_t room = sizeof(scenario->text) - strlen(scenario->text) - 1;

	if (*line == '#')
		strncat(scenario->text, line, room);
	else if (strncmp(line, "with ", 5) == 0)
		for (char *word = strtok(line + 5, " \n"); word;
		     word = strtok(NULL, " \n"))
			read_option(scenario, word);
	else if (strncmp(line, "press ", 6) == 0)
		read_strokes(scenario, line + 6, false);
	else if (strncmp(line, "tap ", 4) == 0)
		read_strokes(scenario, line + 4, true);
	else if (*line != ';')
		errx(EXIT_FAILURE, "not understood: %s", line);
}

static int compare_strokes(const void *left, const void *right)
{
	const struct stroke *a = left, *b = right;

	return a->time != b->time   ? COMPARE(a->time, b->time)
	       : a->lane != b->lane ? a->lane - b->lane
				    : a->down - b->down;
}

/* As the game does: the frame's strokes, and then the frame's time. */
static void play(struct scenario *scenario, struct judge *judge, long fps)
{
	size_t next = 0;

	sort(scenario->strokes, scenario->stroke_count,
	     sizeof(*scenario->strokes), compare_strokes);
	for (int64_t now = 0;
	     now < judge_end(judge) || next < scenario->stroke_count;
	     now += NS_PER_SECOND / fps) {
		while (next < scenario->stroke_count &&
		       scenario->strokes[next].time <= now)
			judge_stroke(judge, scenario->strokes[next++]);
		judge_advance(judge, now);
	}
	judge_finish(judge);
}

static void run(struct scenario *scenario, long fps)
{
	struct problem problem;
	struct judge judge;
	const struct score *score = &judge.score;
	struct chart *chart =
		chart_parse(scenario->text, strlen(scenario->text),
			    &scenario->request, &problem);

	if (!chart)
		errx(EXIT_FAILURE, "%s", problem.text);
	replay_choose_lanes(&scenario->replay, chart->mode, NULL);
	replay_arrange(&scenario->replay, chart);
	judge_start(&judge, chart, &scenario->replay);
	judge.listener =
		(struct judge_listener){ scenario->sounds ? print_sound : NULL,
					 print_judgement, &judge };
	play(scenario, &judge, fps);
	printf("> %s %s %s ex %d/%d combo %d fast %d slow %d gauge %.2f\n",
	       chart->mode->name, lamp_names[score->lamp],
	       dj_level(score_ex(score), score->notes), score_ex(score),
	       2 * score->notes, score->max_combo, score->fast, score->slow,
	       score->gauge);
	judge_free(&judge);
	chart_free(chart);
	replay_clear(&scenario->replay);
	free(scenario->strokes);
}

int main(int count, char **arguments)
{
	static const struct scenario fresh = {
		.replay = { .gauge = GAUGE_NORMAL, .given_up = NEVER }
	};
	struct scenario scenario = fresh;
	char line[1024];

	if (count != 2)
		errx(EXIT_FAILURE, "usage: run-beat FPS");
	for (bool more = true; more;) {
		more = fgets(line, sizeof(line), stdin);
		if (!more || *line == '\n') {
			run(&scenario, strtol(arguments[1], NULL, 10));
			scenario = fresh;
		}
		if (more && *line != '>')
			fputs(line, stdout);
		if (more && *line != '>' && *line != '\n')
			read_line(&scenario, line);
	}
	return EXIT_SUCCESS;
}
