#include "config.h"

#include "beat/screens/screens.h"

#define LIST_WIDTH 48

static const struct {
	const char *label, *help;
} errands[ERRAND_NONE] = {
	{ "Search", "By title, artist, genre or folder." },
	{ "Watch autoplay", "The game plays the chosen chart." },
	{ "Watch replay", "Your best play of the chosen chart." },
};

/* Items below 0 are errands; the rest are settings. */
static void draw_item(const struct game *game, struct box box, int row,
		      int item, bool chosen)
{
	char text[SETTING_TEXT_SIZE];

	if (chosen)
		badge_pen(COLOR_ACCENT);
	else
		pen(item < 0 ? COLOR_GOLD : COLOR_TEXT);
	draw_run(box.y + row, box.x, box.width, ' ');
	if (item < 0) {
		draw_left(box, row, " %s", errands[item + ERRAND_NONE].label);
		return;
	}
	draw_left(box, row, " %s", settings[item].label);
	draw_right(box, row, "%s %s%s %s ", chosen ? "<" : " ",
		   setting_text(item, game->store.settings[item], text),
		   settings[item].unit, chosen ? ">" : " ");
}

static void draw_options(const struct game *game, int first_item, int cursor)
{
	struct box box = draw_frame("OPTIONS", "");
	struct box list = narrowed(box, LIST_WIDTH);
	int count = SETTING_COUNT - first_item, item = first_item + cursor;
	int rows = MIN(count, box.height - 2);
	int first = first_in_view(cursor, count, rows);
	int top = (box.height - rows - 2) / 2;

	for (int row = 0; row < rows; row++)
		draw_item(game, list, top + row, first_item + first + row,
			  first + row == cursor);
	pen(COLOR_FAINT);
	draw_centered(box, top + rows + 1, "%s",
		      item < 0 ? errands[item + ERRAND_NONE].help
			       : settings[item].help);
	draw_hints("Left/Right\tor keys 3 and 5: change\tEsc\tor key 2: back");
	refresh();
}

enum errand options_screen(struct game *game, bool offer_errands)
{
	int first_item = offer_errands ? -ERRAND_NONE : 0;
	int count = SETTING_COUNT - first_item;
	enum errand errand = ERRAND_NONE;
	enum action action = ACTION_NONE;
	int cursor = 0;

	while (action != ACTION_BACK && action != ACTION_OPTIONS &&
	       errand == ERRAND_NONE) {
		draw_options(game, first_item, cursor);
		action = next_command(&game->input, NEVER).action;
		cursor = move_cursor(cursor, count, count, action);

		int item = first_item + cursor;
		int steps =
			(action == ACTION_RIGHT || action == ACTION_ACCEPT) -
			(action == ACTION_LEFT);
		if (item >= 0)
			game->store.settings[item] = setting_stepped(
				item, game->store.settings[item], steps);
		else if (action == ACTION_ACCEPT)
			errand = item + ERRAND_NONE;
	}
	store_save_settings(&game->store, &game->notice);
	return errand;
}
