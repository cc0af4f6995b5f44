#include "config.h"

#include "beat/screens/screens.h"

#define REFRESH (30 * NS_PER_MS)
/* Long enough to read what went wrong. */
#define LINGER (2 * NS_PER_SECOND)
#define BAR_WIDTH 50

/* One line for each sound that will be silence. Returns how many there are. */
static int draw_faults(struct box box, int row, const struct bank *bank)
{
	int count = 0, room = box.height - row;

	pen(COLOR_ROSE);
	for (size_t i = 0; i < bank->file_count; i++) {
		const struct bank_file *file = &bank->files[i];

		if (file->fault && ++count <= room)
			draw_centered(box, row + count - 1, "%s %s", file->name,
				      file->fault);
	}
	if (count > room && room > 0) {
		draw_run(box.y + box.height - 1, box.x, box.width, ' ');
		draw_centered(box, box.height - 1, "and %d more",
			      count - room + 1);
	}
	return count;
}

static int draw_loading(const struct chart_entry *entry,
			const struct bank *bank, size_t done,
			const char *warning, const char *silence)
{
	struct box box = draw_frame("LOADING", "");
	int row = MAX(box.height / 2 - 8, 0);

	pen(COLOR_FAINT);
	draw_centered(box, row++, "%s", entry->genre);
	bold_pen(COLOR_BRIGHT);
	draw_centered(box, row++, "%s", entry->title);
	pen(COLOR_TEXT);
	draw_centered(box, row++, "%s", entry->artist);
	bold_pen(difficulty_colors[entry->difficulty]);
	draw_centered(box, ++row, "%s  LEVEL %d", modes[entry->mode].name,
		      entry->level);
	draw_progress(narrowed(box, BAR_WIDTH), row += 2,
		      (double)done / (double)MAX(bank->file_count, 1),
		      COLOR_ACCENT);
	pen(COLOR_FAINT);
	draw_centered(box, ++row, "%zu of %zu sounds", done, bank->file_count);
	pen(COLOR_AMBER);
	row += 2;
	if (*silence)
		draw_centered(box, row++, "%s", silence);
	if (*warning)
		draw_centered(box, row++, "%s", warning);

	int faults = draw_faults(box, row, bank);
	draw_hints("Esc\tor key 2: back");
	refresh();
	return faults;
}

bool loading_screen(struct game *game, const struct chart_entry *entry,
		    struct bank *bank, const char *warning, const char *silence)
{
	int64_t until = NEVER;

	while (vpad_now() < until) {
		size_t done = bank->done;
		bool faults = draw_loading(entry, bank, done, warning, silence);

		if (done == bank->file_count && until == NEVER)
			until = vpad_now() + (faults || *warning ? LINGER : 0);

		enum action action =
			next_command(&game->input,
				     MIN(vpad_now() + REFRESH, until))
				.action;
		if (action == ACTION_BACK)
			return false;
		if (action == ACTION_ACCEPT && until != NEVER)
			break;
	}
	bank_wait(bank);
	/* Decoders may have printed over the screen. */
	clearok(curscr, TRUE);
	return true;
}
