#include "config.h"

#include <stdio.h>
#include <string.h>

#include "beat/screens/stage.h"

#define PANEL_GAP 3
#define MIN_PANEL_WIDTH 20
#define MAX_PANEL_WIDTH 32
/* The heading; the judge line, the keys, the gauge and the status. */
#define FIXED_ROWS 5
#define MIN_HEIGHT_FOR_BIG_SCORE 30

static void draw_heading(const struct play *play)
{
	static const char *const performers[] = { "", "AUTOPLAY  ",
						  "REPLAY  " };
	const struct replay *replay = &play->performance.replay;
	char aside[96];

	snprintf(aside, sizeof(aside), "%s%s%s%s LV %d",
		 performers[play->performance.performer],
		 replay->arrangement ? arrangement_names[replay->arrangement]
				     : "",
		 replay->arrangement ? "  " : "", modes[play->entry.mode].name,
		 play->entry.level);
	draw_frame(play->entry.title, aside);
}

/* The lanes widen with the screen, and the panel gives way on a narrow one. */
static void place(struct stage *stage, const struct play *play)
{
	const struct mode *mode = play->judge.chart->mode;
	int unit = CLAMP(LINES / 6, 4, mode->sides == 1 ? 8 : 5);

	while (unit > 2 &&
	       field_width(mode, unit) + PANEL_GAP + MIN_PANEL_WIDTH > COLS - 2)
		unit--;
	if (field_width(mode, unit) > COLS)
		unit = 1;

	int width = field_width(mode, unit);
	int panel = MIN(COLS - 2 - width - PANEL_GAP, MAX_PANEL_WIDTH);
	int total = width + (panel >= MIN_PANEL_WIDTH ? PANEL_GAP + panel : 0);
	struct box lanes = { 1, MAX(COLS - total, 0) / 2,
			     MAX(LINES - FIXED_ROWS, 1), width };

	draw_heading(play);
	field_place(&stage->field, mode, lanes, unit,
		    play->game->store.settings[SETTING_TURNTABLE]);
	stage->gauge = (struct box){ LINES - 2, lanes.x, 1, width };
	stage->panel = (struct box){ 2, lanes.x + width + PANEL_GAP,
				     total > width ? LINES - 3 : 0, panel };
	stage->figures = (struct stage_figures){ .second = -1 };
	stage->placed = true;
}

static void draw_gauge(struct box box, const struct gauge *gauge)
{
	int cells = box.width - 5;

	for (int cell = 0; cell < cells; cell++) {
		double level = 100 * (cell + 0.5) / cells;
		bool lit = level <= gauge->value;
		bool hot =
			level >= gauge->rules->clear || gauge->rules->survival;
		const wchar_t *glyphs = terminal_unicode() ? L"░▒█▓" : L".:#%";

		if (terminal_colors() == 256 && terminal_unicode()) {
			pen(hot ? (lit ? COLOR_ROSE : 52)
				: (lit ? COLOR_ACCENT : 236));
			glyphs = L"▊▊▊▊";
		} else {
			pen(hot ? COLOR_ROSE : COLOR_ACCENT);
		}
		draw_run(box.y, box.x + cell, 1, glyphs[2 * lit + hot]);
	}
	bold_pen(gauge_is_clear(gauge) ? COLOR_ROSE : COLOR_TEXT);
	draw_right(box, 0, "%4d%%", (int)gauge->value);
}

static int draw_score(struct box box, const struct play *play)
{
	const struct score *score = &play->judge.score;
	int judged = score_judged(score), ex = score_ex(score), row = 0;

	if (box.height >= MIN_HEIGHT_FOR_BIG_SCORE &&
	    box.width == MAX_PANEL_WIDTH && score->notes < 5000) {
		char digits[16];

		snprintf(digits, sizeof(digits), "%04d", ex);
		draw_big(box, 1, digits, COLOR_BRIGHT);
		row = BIG_HEIGHT + 3;
	}
	draw_figure(box, row++, "EX SCORE", COLOR_BRIGHT, "%d", ex);
	draw_figure(box, row++, "RATE", COLOR_GOLD, "%s  %.2f%%",
		    judged ? dj_level(ex, judged) : "",
		    judged ? 50.0 * ex / judged : 0);
	if (play->record.notes) {
		int lead = ex - (int)((int64_t)play->record.ex_score * judged /
				      play->record.notes);

		draw_figure(box, row++, "VS BEST",
			    lead < 0 ? COLOR_ROSE : COLOR_LEAF, "%+d", lead);
	}
	draw_figure(box, row++, "MAX COMBO", COLOR_TEXT, "%d",
		    score->max_combo);
	return draw_counts(box, row + 1, score);
}

static void draw_panel(struct box box, const struct play *play,
		       const struct stage_figures *figures)
{
	int row = draw_score(box, play) + 1, length = play->entry.seconds;

	draw_figure(box, row++, "BPM", COLOR_TEXT, "%.5g",
		    play->judge.chart->segments[figures->segment].bpm);
	draw_figure(
		box, row++, "HI-SPEED", COLOR_TEXT, "%.2f",
		hi_speed(play->judge.chart, figures->green, figures->cover));
	draw_figure(box, row++, "GREEN", COLOR_LEAF, "%d", figures->green);
	draw_figure(box, row++, "COVER", COLOR_TEXT, "%d%%", figures->cover);
	row = MAX(row, box.height - 2);
	draw_figure(box, row++, "TIME", COLOR_TEXT, "%s / %s",
		    duration_text(MIN(figures->second, length)),
		    duration_text(length));
	draw_progress(box, row, (double)figures->second / MAX(length, 1),
		      COLOR_ACCENT);
}

static void draw_status(const struct play *play,
			const struct stage_figures *figures)
{
	const struct input *input = &play->game->input;
	bool live = play->performance.performer == PERFORMER_PLAYER;
	struct box row = { LINES - 1, 1, 1, COLS - 2 };

	if (figures->refused || !figures->connected) {
		pen(COLOR_AMBER);
		draw_run(row.y, 0, COLS, ' ');
		draw_centered(row, 0, "%s",
			      figures->connected
				      ? input->refusal.text
				      : "vpadd is gone; waiting for it.");
		return;
	}

	char hints[160];
	snprintf(hints, sizeof(hints), "Esc\tquit\t%s\t%s\t%s%s%s",
		 live && !input_lacks_releases(input)
			 ? "Start+key\tspeed\tStart+disc"
			 : "Up/Down\tspeed\tLeft/Right",
		 "cover",
		 live && input->from_terminal ? "[terminal timing]" : "",
		 figures->assisted ? "[assist]" : "",
		 figures->audible ? "" : "[silent]");
	draw_hints(hints);
}

static void draw_figures(struct stage *stage, const struct play *play,
			 int64_t time)
{
	const struct input *input = &play->game->input;
	const struct judge *judge = &play->judge;
	const struct chart *chart = judge->chart;
	struct stage_figures now = {
		.second = (int)(MAX(time, 0) / NS_PER_SECOND),
		.segment =
			(int)(chart_segment_at(chart, time) - chart->segments),
		.judgements = score_judged(&judge->score) +
			      judge->score.counts[GRADE_EMPTY_POOR],
		.gauge = (int)judge->gauge.value,
		.green = stage->view.green,
		.cover = stage->view.cover,
		.audible = output_is_audible(play->output),
		.assisted = replay_is_assisted(judge->replay),
		.refused = *input->refusal.text,
		.connected = !input->pad || vpad_connected(input->pad),
	};

	if (memcmp(&now, &stage->figures, sizeof(now)) == 0)
		return;
	stage->figures = now;
	draw_gauge(stage->gauge, &judge->gauge);
	draw_panel(stage->panel, play, &now);
	draw_status(play, &now);
}

static const char *caption_of(const struct judge *judge, int64_t time)
{
	const struct score *score = &judge->score;

	if (judge->failed)
		return "STAGE FAILED";
	if (time < 0 && judge->latest.time == LONG_AGO)
		return "READY";
	if (time > judge_end(judge) && score->max_combo == score->notes)
		return "FULL COMBO";
	return NULL;
}

static void label_keys(struct stage *stage, const struct play *play)
{
	const struct input *input = &play->game->input;
	const struct mode *mode = play->judge.chart->mode;

	for (int lane = 0; lane < mode->lane_count; lane++) {
		int control = input_lane_control(input, mode, lane, false);

		if (play->performance.performer != PERFORMER_PLAYER)
			stage->view.labels[lane] = "";
		else if (replay_plays_lane(play->judge.replay, mode, lane))
			stage->view.labels[lane] = "AUTO";
		else
			stage->view.labels[lane] =
				input_key_label(input, control);
	}
}

void stage_draw(struct stage *stage, const struct play *play, int64_t time)
{
	const int *chosen = play->game->store.settings;
	struct field_view *view = &stage->view;

	if (!stage->placed) {
		place(stage, play);
		label_keys(stage, play);
	}
	view->judge = &play->judge;
	view->time = time;
	view->note_time =
		time + game_offset(play->game, SETTING_DISPLAY_OFFSET);
	view->green = chosen[SETTING_GREEN];
	view->cover = chosen[SETTING_COVER];
	view->caption = caption_of(&play->judge, time);
	field_draw(&stage->field, view);
	draw_figures(stage, play, time);
}

void stage_free(struct stage *stage)
{
	field_free(&stage->field);
}
