#include "config.h"

#include <math.h>
#include <string.h>

#include "beat/screens/field-ink.h"

/* A green number counts tenths of a frame at 60 frames a second. */
#define GREEN_PER_MINUTE (600.0 * 60)
#define BEATS_AT_SPEED_ONE 4
/* More than can be told apart; bounds a frame's work on a stopped chart. */
#define MAX_IN_VIEW 2048

struct projection {
	double position; /* at the judge line */
	double scale;	 /* eighths to a beat */
	int height;	 /* in eighths */
};

static double beats_in_view(const struct chart *chart, int green)
{
	return chart->main_bpm * green / GREEN_PER_MINUTE;
}

double hi_speed(const struct chart *chart, int green, int cover)
{
	return BEATS_AT_SPEED_ONE * (1 - cover / 100.0) /
	       beats_in_view(chart, green);
}

int field_open_rows(const struct field *field, int cover)
{
	return field->box.height - field->box.height * cover / 100;
}

/* In eighths above the judge line; out of view is only just so. */
static int project(const struct projection *projection, double position)
{
	double eighths = (position - projection->position) * projection->scale;

	return (int)lround(fmin(fmax(eighths, -EIGHTHS), projection->height));
}

static void fill(uint8_t *inks, int from, int to, int height, enum ink ink)
{
	from = MAX(from, 0);
	to = MIN(to, height);
	if (from < to)
		memset(inks + from, ink, to - from);
}

static void ink_note(struct field *field, const struct projection *projection,
		     const struct note *note, bool held)
{
	int rows = field->box.height, height = projection->height;
	uint8_t *inks = field->inks + note->lane * rows * EIGHTHS;
	int head = held ? 0 : project(projection, note->position);
	int row = (head + EIGHTHS / 2) / EIGHTHS;

	if (note->kind == NOTE_MINE) {
		if (head >= 0 && row < rows)
			field->marks[note->lane * rows + row] = MARK_MINE;
		return;
	}
	if (note->kind == NOTE_LONG) {
		int tail = project(projection, note->end_position);

		fill(inks, head, tail, height, held ? INK_HELD_BODY : INK_BODY);
		fill(inks, tail, tail + EIGHTHS, height, INK_NOTE);
	}
	fill(inks, head, head + EIGHTHS, height, INK_NOTE);
}

static size_t first_note_from(const struct chart *chart, int64_t time)
{
	size_t low = 0, high = chart->note_count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (chart->notes[middle].time < time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void ink_notes(struct field *field, const struct projection *projection,
		      const struct field_view *view)
{
	const struct judge *judge = view->judge;
	const struct chart *chart = judge->chart;
	size_t first = first_note_from(chart, view->note_time);

	for (size_t i = first; i < MIN(chart->note_count, first + MAX_IN_VIEW);
	     i++) {
		const struct note *note = &chart->notes[i];

		if (project(projection, note->position) >= projection->height)
			break;
		if (note->kind == NOTE_MINE ||
		    (note_is_playable(note) &&
		     (i >= judge->lanes[note->lane].next ||
		      replay_plays_lane(judge->replay, chart->mode,
					note->lane))))
			ink_note(field, projection, note, false);
	}
	/* Each lane's oldest note may have passed the line and still count. */
	for (int lane = 0; lane < chart->mode->lane_count; lane++)
		if (judge->lanes[lane].next < first)
			ink_note(field, projection,
				 &chart->notes[judge->lanes[lane].next],
				 judge->lanes[lane].holding);
}

static void mark_bars(struct field *field, const struct projection *projection,
		      const struct chart *chart)
{
	int rows = field->box.height;

	for (size_t i = 0; i < chart->bar_count; i++) {
		if (chart->bars[i] < projection->position)
			continue;

		int eighth = project(projection, chart->bars[i]);
		if (eighth >= projection->height)
			break;
		for (int lane = 0; lane < chart->mode->lane_count; lane++)
			field->marks[lane * rows + eighth / EIGHTHS] =
				MARK_BAR_LOW + eighth % EIGHTHS * 3 / EIGHTHS;
	}
}

void field_ink(struct field *field, const struct field_view *view)
{
	const struct chart *chart = view->judge->chart;
	size_t cells = (size_t)field->box.height * chart->mode->lane_count;
	int height = EIGHTHS * field_open_rows(field, view->cover);
	struct projection projection = {
		.position = chart_position_at(chart, view->note_time),
		.scale = height / beats_in_view(chart, view->green),
		.height = height,
	};

	memset(field->inks, INK_NONE, cells * EIGHTHS);
	memset(field->marks, MARK_NONE, cells);
	mark_bars(field, &projection, chart);
	ink_notes(field, &projection, view);
}
