#include "config.h"

#include <stdio.h>

#include "beat/screens/song-list.h"

#define MIN_WIDTH_FOR_DETAILS 64
#define MIN_HEIGHT_FOR_BIG_LEVEL 28
#define TITLE_COLUMN 12

static const char *const lamp_marks[LAMP_COUNT] = { "  ", "F ", "AC", "EC",
						    "C ", "HC", "FC" };

static void draw_row(struct box box, int y, const struct row *row, bool chosen)
{
	const struct chart_entry *entry = row->entry;
	const struct record *record = row->record;
	struct box title = { y, box.x + TITLE_COLUMN, 1,
			     box.width - TITLE_COLUMN };

	if (record->plays) {
		badge_pen(lamp_colors[record->lamp]);
		terminal_text(y, box.x, 2, lamp_marks[record->lamp]);
	}
	if (!*entry->fault) {
		pen(COLOR_FAINT);
		terminal_printf(y, box.x + 3, 3, "%3s",
				modes[entry->mode].name);
		bold_pen(difficulty_colors[entry->difficulty]);
		terminal_printf(y, box.x + 7, 4, "%3d", entry->level);
	}
	if (chosen)
		badge_pen(COLOR_ACCENT);
	else
		pen(*entry->fault ? COLOR_FAINT : COLOR_TEXT);
	draw_run(y, title.x - 1, title.width + 1, ' ');
	if (record->plays) {
		draw_right(title, 0, "%s ",
			   dj_level(record->ex_score, record->notes));
		title.width -= 5;
	}
	draw_left(title, 0, "%s", entry->title);
}

static void draw_record(struct box box, int row, const struct record *record)
{
	const char *level = dj_level(record->ex_score, record->notes);

	draw_figure(box, row++, "LAMP", lamp_colors[record->lamp], "%s",
		    lamp_names[record->lamp]);
	if (!record->plays)
		return;
	draw_figure(box, row++, record->assisted ? "EX (ASSISTED)" : "EX SCORE",
		    COLOR_BRIGHT, "%d  %s", record->ex_score, level);
	draw_figure(box, row++, "MAX COMBO", COLOR_TEXT, "%d",
		    record->max_combo);
	if (record->min_misses >= 0)
		draw_figure(box, row++, "MISS COUNT", COLOR_TEXT, "%d",
			    record->min_misses);
	draw_figure(box, row++, "PLAYS", COLOR_TEXT, "%d", record->plays);
	if (box.height >= MIN_HEIGHT_FOR_BIG_LEVEL)
		draw_big(box, row + 2, level, lamp_colors[record->lamp]);
}

static int draw_facts(struct box box, int row, const struct chart_entry *entry)
{
	draw_figure(box, row++, "LEVEL", difficulty_colors[entry->difficulty],
		    "%s  %d", modes[entry->mode].name, entry->level);
	if (entry->min_bpm == entry->max_bpm)
		draw_figure(box, row++, "BPM", COLOR_TEXT, "%.5g",
			    entry->min_bpm);
	else
		draw_figure(box, row++, "BPM", COLOR_TEXT, "%.5g-%.5g",
			    entry->min_bpm, entry->max_bpm);
	draw_figure(box, row++, "LENGTH", COLOR_TEXT, "%s",
		    duration_text(entry->seconds));
	draw_figure(box, row++, "NOTES", COLOR_TEXT, "%d", entry->notes);
	draw_figure(box, row++, "LONG NOTES", COLOR_TEXT, "%d",
		    entry->long_notes);
	return row;
}

static void draw_details(struct box box, const struct row *chosen)
{
	const struct chart_entry *entry = chosen->entry;
	struct box heading = box;
	int row = 3;

	heading.height = MIN(row, box.height);
	pen(COLOR_FAINT);
	draw_left(box, 0, "%s", entry->genre);
	bold_pen(COLOR_BRIGHT);
	draw_wrapped(heading, 1, entry->title);
	if (*entry->fault) {
		pen(COLOR_ROSE);
		row = draw_wrapped(box, row, entry->fault);
		pen(COLOR_FAINT);
		draw_wrapped(box, row + 1, entry->path);
		return;
	}
	pen(COLOR_TEXT);
	draw_left(box, row++, "%s", entry->artist);
	draw_progress(box, row++, 0, COLOR_LINE);
	row = draw_facts(box, row, entry);
	draw_progress(box, row++, 0, COLOR_LINE);
	draw_record(box, row, chosen->record);
}

static struct box draw_heading(const struct game *game, int cursor)
{
	const struct library *library = &game->library;
	const int *chosen = game->store.settings;
	char aside[128];

	snprintf(aside, sizeof(aside), "%s< %s >  by %s  %zu/%zu",
		 library->scanning ? "scanning...  " : "",
		 settings[SETTING_MODE].choices[chosen[SETTING_MODE]],
		 settings[SETTING_SORT].choices[chosen[SETTING_SORT]],
		 MIN((size_t)cursor + 1, library->row_count),
		 library->row_count);
	return draw_frame("SELECT", aside);
}

/* The search if there is one, else the options that a play would have. */
static void draw_state(const struct game *game, const struct song_list *list,
		       struct box box)
{
	const int *chosen = game->store.settings;

	box.y = LINES - 2;
	box.height = 1;
	if (list->searching || *list->search) {
		bold_pen(COLOR_GOLD);

		int x = box.x + terminal_printf(box.y, box.x, box.width - 1,
						"Search: %s", list->search);
		badge_pen(COLOR_GOLD);
		draw_run(box.y, x, list->searching,
			 list->letter ? list->letter : ' ');
		return;
	}
	pen(COLOR_FAINT);
	draw_left(box, 0, "%s gauge, %s lanes%s, green number %d",
		  gauge_names[chosen[SETTING_GAUGE]],
		  arrangement_names[chosen[SETTING_LANES]],
		  chosen[SETTING_AUTO_SCRATCH] ? ", auto-scratch" : "",
		  chosen[SETTING_GREEN]);
}

static void draw_advice(const struct library *library, struct box box, int row)
{
	pen(COLOR_FAINT);
	if (!library->row_count) {
		draw_left(box, 0, "No chart matches.");
	} else if (!library->progress.charts && !library->scanning) {
		row = draw_wrapped(
			box, row + 1,
			"To add BMS songs, run \"vpad-beat FOLDER\" once, or put them in");
		draw_wrapped(box, row, library->folders[0]);
	}
}

int draw_song_list(const struct game *game, const struct song_list *list)
{
	const struct library *library = &game->library;
	struct box box = draw_heading(game, list->cursor), details = box;
	int count = (int)library->row_count;

	draw_state(game, list, box);
	box.height--;
	if (box.width >= MIN_WIDTH_FOR_DETAILS && count) {
		details.width = box.width / 3;
		details.x += box.width - details.width;
		box.width -= details.width + 2;
		draw_details(details, &library->rows[list->cursor]);
	}

	int first = first_in_view(list->cursor, count, box.height);
	for (int i = first; i < MIN(count, first + box.height); i++)
		draw_row(box, box.y + i - first, &library->rows[i],
			 i == list->cursor);
	draw_advice(library, box, count);
	if (*game->notice.text)
		draw_notice(game->notice.text);
	draw_hints(
		list->searching
			? "Enter\tdone\tEsc\tclear\tTurntable\tletter\tKey 5\tadd\tKey 3\tdelete"
			: "Enter\tplay\tTab\tor key 4: options\t/\tsearch\to\tsort\ta\tautoplay\tr\treplay");
	refresh();
	return box.height;
}
