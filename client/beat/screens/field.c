#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/screens/field-ink.h"

#define BEAM_FADE (160 * NS_PER_MS)
#define BEAM_STEPS 4
#define FLASH_TIME (160 * NS_PER_MS)
#define JUDGEMENT_TIME (700 * NS_PER_MS)
#define SHIMMER_TIME (70 * NS_PER_MS)
/* Below the lanes: the judge line and the keys. */
#define FOOT_ROWS 2
#define COLOR_JUDGE_LINE 124
#define COLOR_BORDER 236

struct palette {
	short note, body, held_body;
	short beam[BEAM_STEPS + 1]; /* from unlit to brightest */
};

/* clang-format off */
static const struct palette
	white  = { COLOR_BRIGHT, 243, 250, { 233, 235, 236, 238, 240 } },
	blue   = { COLOR_SKY,     25,  39, { COLOR_PAPER, 17, 17, 18, 19 } },
	red    = { 196,          124, 203, { COLOR_PAPER, 52, 52, 88, 88 } },
	yellow = { COLOR_GOLD,   136, 228, { COLOR_PAPER, 234, 58, 58, 100 } },
	green  = { COLOR_LEAF,    28, 120, { 233, 234, 22, 22, 28 } };
/* clang-format on */

static const short flash_colors[] = { 231, 229, 220, 214, 172 };

static const struct palette *palette_of(const struct mode *mode, int lane)
{
	static const struct palette *const nine[] = { &white, &yellow, &green,
						      &blue, &red };
	int key = mode->lanes[lane].key;

	if (mode->id == MODE_9K)
		return nine[MIN(lane, 8 - lane)];
	if (!key)
		return &red;
	return mode_is_upper(mode, lane) ? &blue : &white;
}

static int lane_width(const struct mode *mode, int lane, int unit)
{
	if (!mode->lanes[lane].key)
		return unit * 3 / 2;
	if (mode->id != MODE_9K && mode_is_upper(mode, lane) && unit > 2)
		return unit - 1;
	return unit;
}

int field_width(const struct mode *mode, int unit)
{
	/* Two sides stand apart, each with both its borders. */
	int width = 2 * mode->sides - 1;

	for (int lane = 0; lane < mode->lane_count; lane++)
		width += lane_width(mode, lane, unit) + 1;
	return width;
}

void field_free(struct field *field)
{
	free(field->shown);
	free(field->inks);
	free(field->marks);
}

static void draw_borders(const struct field *field, int row)
{
	int y = field->box.y + field->box.height - 1 - row;
	wchar_t border = terminal_unicode() ? L'│' : '|';

	pen(terminal_colors() == 256 ? COLOR_BORDER : COLOR_LINE);
	draw_run(y, field->box.x, field->box.width, ' ');
	for (int lane = 0; lane < field->mode->lane_count; lane++) {
		int x = field->lanes[lane].x;

		draw_run(y, x - 1, 1, border);
		draw_run(y, x + field->lanes[lane].width, 1, border);
	}
}

static wchar_t judge_line(bool flashing)
{
	return (terminal_unicode() ? L"▀█" : L"=*")[flashing];
}

void field_place(struct field *field, const struct mode *mode, struct box box,
		 int unit, bool turntable_right)
{
	int count = mode->lane_count, x = box.x + 1;
	bool rotated =
		turntable_right && mode->sides == 1 && !mode->lanes[0].key;

	field_free(field);
	*field = (struct field){
		.mode = mode,
		.box = box,
		.shown = allocate((box.height + FOOT_ROWS) * count,
				  sizeof(*field->shown)),
		.inks = allocate(box.height * count, EIGHTHS),
		.marks = allocate(box.height, count),
	};
	for (int place = 0; place < count; place++) {
		int lane = (place + rotated) % count;

		x += 2 * (mode->sides == 2 && place == count / 2);
		field->lanes[lane].x = x;
		field->lanes[lane].width = lane_width(mode, lane, unit);
		x += field->lanes[lane].width + 1;
	}
	for (int row = 0; row < box.height; row++)
		draw_borders(field, row);
	pen(COLOR_JUDGE_LINE);
	draw_run(box.y + box.height, box.x, box.width, judge_line(false));
}

/* 1 while the key is down, falling to 0 after its release. */
static double glow_of(const struct judge_lane *lane, int64_t time)
{
	if (lane->down || lane->holding)
		return 1;
	return CLAMP(1 - (double)(time - lane->released) / BEAM_FADE, 0, 1);
}

/* The colour of a hit's flash, or 0 once it is over. */
static short flash_of(const struct judge_lane *lane, int64_t time)
{
	int64_t age = MAX(time - lane->hit.time, 0);

	if (lane->holding)
		age = age % FLASH_TIME / 2;
	if (age >= FLASH_TIME)
		return 0;
	return flash_colors[age * ARRAY_LENGTH(flash_colors) / FLASH_TIME];
}

static struct field_cell bare_cell(const struct palette *palette, int beam,
				   enum mark mark)
{
	const wchar_t *marks = terminal_unicode() ? L" ▁─▔×" : L" _--x";
	struct field_cell cell = { marks[mark], COLOR_LINE, COLOR_PAPER };

	if (terminal_colors() == 256)
		cell.background = palette->beam[beam];
	else if (!mark && beam > 1)
		cell = (struct field_cell){ beam > 2 ? ':' : '.', palette->note,
					    COLOR_PAPER };
	if (mark == MARK_MINE)
		cell.color = COLOR_ROSE;
	return cell;
}

static short color_of(const struct palette *palette, enum ink ink, short none)
{
	if (ink == INK_NOTE)
		return palette->note;
	if (ink == INK_NONE || terminal_colors() < 256)
		return none;
	return ink == INK_BODY ? palette->body : palette->held_body;
}

/* No note is thinner than a cell, so a cell holds at most one edge of it. */
static struct field_cell inked_cell(const struct palette *palette,
				    const uint8_t *inks, short background)
{
	bool unicode = terminal_unicode();
	const wchar_t *lower = unicode ? L" ▁▂▃▄▅▆▇█" : L"   _m####";
	const wchar_t *upper = unicode ? L" ▔▔▀▀▀███" : L"    \"####";
	enum ink bottom = inks[0], top = inks[EIGHTHS - 1];
	struct field_cell cell = { ' ', palette->note, background };
	int edge = 1;

	while (edge < EIGHTHS && inks[edge] == bottom)
		edge++;
	if (bottom != INK_NOTE && top != INK_NOTE &&
	    (terminal_colors() < 256 || !unicode)) {
		cell.glyph = unicode ? L'▒' : 'H';
	} else if (unicode && terminal_colors()) {
		cell.color = color_of(palette, bottom, background);
		cell.background = color_of(palette, top, background);
		cell.glyph = bottom == top ? ' ' : lower[edge];
	} else {
		cell.glyph = bottom == INK_NOTE ? lower[edge]
						: upper[EIGHTHS - edge];
	}
	return cell;
}

/* True if the cell had to be drawn. */
static bool show(struct field *field, int row, int lane, struct field_cell cell)
{
	struct field_cell *shown =
		&field->shown[(row + FOOT_ROWS) * field->mode->lane_count +
			      lane];

	if (memcmp(shown, &cell, sizeof(cell)) == 0)
		return false;
	*shown = cell;
	pen_on(cell.color, cell.background, A_NORMAL);
	draw_run(field->box.y + field->box.height - 1 - row,
		 field->lanes[lane].x, field->lanes[lane].width, cell.glyph);
	return true;
}

static void draw_key(struct field *field, int lane, bool lit, const char *label)
{
	const struct palette *palette = palette_of(field->mode, lane);
	struct box key = { field->box.y + field->box.height + 1,
			   field->lanes[lane].x, 1, field->lanes[lane].width };
	const char *last_word = strrchr(label, ' ');

	if (!show(field, -2, lane,
		  (struct field_cell){ ' ', lit, COLOR_PAPER }))
		return;
	if (lit)
		badge_pen(palette->note);
	else
		pen_on(palette->note, COLOR_BAND, A_NORMAL);
	draw_run(key.y, key.x, key.width, ' ');
	/* "Left Shift" is "Shift" */
	draw_centered(key, 0, "%.*s", key.width,
		      last_word ? last_word + 1 : label);
}

static void draw_foot(struct field *field, const struct field_view *view,
		      int lane)
{
	const struct judge_lane *state = &view->judge->lanes[lane];
	short flash = flash_of(state, view->time);

	show(field, -1, lane,
	     (struct field_cell){ judge_line(flash),
				  flash ? flash : COLOR_JUDGE_LINE,
				  COLOR_PAPER });
	draw_key(field, lane, glow_of(state, view->time) > 0.7,
		 view->labels[lane]);
}

static void draw_lane(struct field *field, const struct field_view *view,
		      int lane)
{
	const struct palette *palette = palette_of(field->mode, lane);
	int rows = field->box.height,
	    open = field_open_rows(field, view->cover);
	double glow = glow_of(&view->judge->lanes[lane], view->time);
	struct field_cell cover = { terminal_unicode() ? L'░' : '/', COLOR_LINE,
				    COLOR_BAND };

	for (int row = 0; row < rows; row++) {
		const uint8_t *inks =
			field->inks + (lane * rows + row) * EIGHTHS;
		/* The beam lights the lower half, and sinks as it fades. */
		double beam = (glow - 2.0 * row / rows) * BEAM_STEPS + 0.5;
		struct field_cell cell =
			bare_cell(palette, (int)MAX(beam, 0),
				  field->marks[lane * rows + row]);

		if (row >= open)
			cell = cover;
		else if (inks[0] || inks[EIGHTHS - 1])
			cell = inked_cell(palette, inks, cell.background);
		show(field, row, lane, cell);
	}
	draw_foot(field, view, lane);
}

static int caption_row(const struct field *field)
{
	return field->box.height / 4;
}

/* The caption and the row above it are drawn over the lanes. */
static void erase_caption(struct field *field)
{
	int count = field->mode->lane_count, first = caption_row(field);

	for (int row = first; row < MIN(first + 2, field->box.height); row++) {
		draw_borders(field, row);
		memset(&field->shown[(row + FOOT_ROWS) * count], 0,
		       count * sizeof(*field->shown));
	}
}

static void draw_judgement(struct box box, int row,
			   const struct field_view *view)
{
	static const int shimmer[] = { COLOR_ACCENT, COLOR_BRIGHT, 213 };
	const struct judgement *latest = &view->judge->latest;
	enum grade grade = MIN(latest->grade, GRADE_POOR);
	uint64_t phase = (uint64_t)view->time / SHIMMER_TIME;

	bold_pen(grade == GRADE_PGREAT ? shimmer[phase % ARRAY_LENGTH(shimmer)]
				       : grade_colors[grade]);
	if (grade <= GRADE_GOOD)
		draw_centered(box, row, " %s %d ", grade_names[grade],
			      view->judge->combo);
	else
		draw_centered(box, row, " %s ", grade_names[grade]);
	if (grade == GRADE_PGREAT || grade == GRADE_POOR)
		return;
	bold_pen(latest->error < 0 ? COLOR_SKY : COLOR_ROSE);
	draw_centered(box, row - 1, latest->error < 0 ? "FAST" : "SLOW");
}

void field_draw(struct field *field, const struct field_view *view)
{
	int row = field->box.height - 1 - caption_row(field);

	if (field->has_caption)
		erase_caption(field);
	field_ink(field, view);
	for (int lane = 0; lane < field->mode->lane_count; lane++)
		draw_lane(field, view, lane);

	field->has_caption =
		view->caption ||
		view->time - view->judge->latest.time < JUDGEMENT_TIME;
	if (view->caption) {
		bold_pen(COLOR_BRIGHT);
		draw_centered(field->box, row, " %s ", view->caption);
	} else if (field->has_caption) {
		draw_judgement(field->box, row, view);
	}
}
