#include "config.h"

#include <stdio.h>

#include "beat/screens/screens.h"

#define FIGURES_WIDTH 28
#define MAX_HEIGHT 34
/* The gauge's own colours would glare over so large an area. */
#define COLOR_CLEAR_AREA 161
#define COLOR_LOW_AREA 31
/* The last presses of a song must not dismiss its result. */
#define DEAF_TIME (500 * NS_PER_MS)
/* With no pad, nobody need be there to dismiss it. */
#define UNATTENDED_TIME (5 * NS_PER_SECOND)

static int draw_verdict(struct box box, const struct score *score)
{
	int row = 0;

	if (box.height >= 19) {
		draw_big(box, 0, dj_level(score_ex(score), score->notes),
			 score->lamp == LAMP_FAILED ? COLOR_FAINT : COLOR_GOLD);
		row = BIG_HEIGHT + 1;
	}
	badge_pen(lamp_colors[score->lamp]);
	draw_run(box.y + row, box.x, box.width, ' ');
	draw_centered(box, row, "%s", lamp_names[score->lamp]);
	return row + 2;
}

static void draw_figures(struct box box, const struct play *play)
{
	const struct score *score = &play->judge.score;
	const struct record *record = &play->record;
	int row = draw_verdict(box, score), ex = score_ex(score);
	int lead = ex - record->ex_score;

	draw_figure(box, row++, score->assisted ? "EX (ASSISTED)" : "EX SCORE",
		    COLOR_BRIGHT, "%d / %d", ex, 2 * score->notes);
	draw_figure(box, row++, "DJ LEVEL", COLOR_GOLD, "%s  %.2f%%",
		    dj_level(ex, score->notes),
		    50.0 * ex / MAX(score->notes, 1));
	if (record->plays)
		draw_figure(box, row++, "VS BEST",
			    lead < 0 ? COLOR_ROSE : COLOR_LEAF, "%+d", lead);
	draw_figure(box, row++, "MAX COMBO", COLOR_TEXT, "%d",
		    score->max_combo);
	draw_figure(box, row++, "MISS COUNT", COLOR_TEXT, "%d",
		    score_misses(score));
	draw_counts(box, row + (box.height > 20), score);
}

/* Below a row for its caption and above a rule. */
static struct box plot_of(struct box box)
{
	draw_rule(box.y + box.height - 1, box.x, box.width);
	box.y++;
	box.height -= 2;
	return box;
}

static void draw_gauge_graph(struct box box, const struct judge *judge)
{
	const struct gauge_rules *rules = judge->gauge.rules;
	struct box plot = plot_of(box);

	draw_figure(box, 0, "GAUGE", COLOR_TEXT, "%s  %d%%",
		    gauge_names[judge->replay->gauge], (int)judge->score.gauge);
	pen(COLOR_LINE);
	if (!rules->survival)
		draw_run(plot.y + (int)(plot.height * (1 - rules->clear / 100)),
			 plot.x, plot.width, terminal_unicode() ? L'┄' : '.');
	for (int column = 0; column < plot.width; column++) {
		int point = (column + 1) * GAUGE_GRAPH_POINTS / plot.width - 1;

		if (point >= judge->graph_length)
			break;

		int value = judge->gauge_graph[MAX(point, 0)];
		pen(value >= rules->clear ? COLOR_CLEAR_AREA : COLOR_LOW_AREA);
		draw_column(plot, column, value / 100.0);
	}
}

static enum grade grade_of_bin(const struct judge *judge, int bin)
{
	int64_t error =
		MAX(bin - HISTOGRAM_BINS / 2, HISTOGRAM_BINS / 2 - bin) *
		HISTOGRAM_BIN;
	enum grade grade = GRADE_PGREAT;

	while (grade < GRADE_GOOD &&
	       error > grade_window(judge->chart->rank, grade))
		grade++;
	return grade;
}

/* On a narrow screen the outer bins are added to the outermost that fits. */
static void draw_histogram(struct box box, const struct judge *judge)
{
	struct box plot = plot_of(box);
	int wide = MAX(plot.width / HISTOGRAM_BINS, 1);
	int reach = MIN((plot.width / wide - 1) / 2, HISTOGRAM_BINS / 2);
	int middle = HISTOGRAM_BINS / 2, counts[HISTOGRAM_BINS] = { 0 },
	    most = 1;

	for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
		int *count =
			&counts[CLAMP(bin, middle - reach, middle + reach)];

		*count += judge->histogram[bin];
		most = MAX(most, *count);
	}
	for (int column = 0; column < (2 * reach + 1) * wide; column++) {
		int bin = middle - reach + column / wide;

		pen(grade_colors[grade_of_bin(judge, bin)]);
		draw_column(plot,
			    (plot.width - (2 * reach + 1) * wide) / 2 + column,
			    (double)counts[bin] / most);
	}
	draw_figure(box, 0, "TIMING", COLOR_TEXT, "mean %+.1f ms",
		    (double)judge->error_sum / MAX(judge->error_count, 1) /
			    NS_PER_MS);

	int edge = (int)(reach * HISTOGRAM_BIN / NS_PER_MS);
	pen(COLOR_FAINT);
	draw_left(box, box.height - 1, "FAST %d ms ", edge);
	draw_centered(box, box.height - 1, " 0 ");
	draw_right(box, box.height - 1, " %d ms SLOW", edge);
}

static void draw_result(const struct play *play)
{
	static const char *const kinds[] = { "RESULT", "AUTOPLAY RESULT",
					     "REPLAY RESULT" };
	struct box box = draw_frame(play->entry.title,
				    kinds[play->performance.performer]);

	box.y += MAX(box.height - MAX_HEIGHT, 0) / 2;
	box.height = MIN(box.height, MAX_HEIGHT);

	struct box graph = { box.y, box.x + FIGURES_WIDTH + 3,
			     (box.height - 1) / 2,
			     box.width - FIGURES_WIDTH - 3 };
	if (graph.width >= FIGURES_WIDTH && graph.height > 2) {
		box.width = FIGURES_WIDTH;
		draw_gauge_graph(graph, &play->judge);
		graph.y += graph.height + 1;
		graph.height = box.height - graph.height - 1;
		draw_histogram(graph, &play->judge);
	}
	draw_figures(box, play);
	draw_notice(play->game->notice.text);
	draw_hints("Enter\tor key 1: continue\tTab\tor key 4: again");
	refresh();
}

bool result_screen(const struct play *play)
{
	struct input *input = &play->game->input;
	int64_t shown = vpad_now();
	int64_t deadline = input->pad ? NEVER : shown + UNATTENDED_TIME;

	forget_commands(input);
	while (vpad_now() < deadline) {
		draw_result(play);

		struct command command = next_command(input, deadline);
		bool of_a_lane = command.pressed || command.key >= ' ';
		if (of_a_lane && vpad_now() < shown + DEAF_TIME)
			continue;
		if (command.action == ACTION_OPTIONS)
			return true;
		if (command.action == ACTION_ACCEPT ||
		    command.action == ACTION_BACK)
			break;
	}
	return false;
}
