#include "config.h"

#include "beat/screens/screens.h"

#define MENU_WIDTH 24
#define STATUS_WIDTH 76
#define STATUS_ROWS 5

static void open_options(struct game *game)
{
	options_screen(game, false);
}

static const struct {
	const char *label;
	void (*open)(struct game *game);
} items[] = {
	{ "PLAY", select_screen },
	{ "OPTIONS", open_options },
	{ "KEY ASSIGN", assign_screen },
	{ "CALIBRATE OFFSET", calibrate_screen },
	{ "QUIT", NULL },
};

#define ITEM_COUNT ((int)ARRAY_LENGTH(items))

static int draw_logo(struct box box, int row)
{
	struct box half = narrowed(box, 9 * BIG_WIDTH);

	half.width /= 2;
	draw_big(half, row, "VPAD", COLOR_BRIGHT);
	half.x += half.width;
	draw_big(half, row, "BEAT", COLOR_ACCENT);
	return row + BIG_HEIGHT + 1;
}

static void draw_status(const struct input *input, struct box box, int row,
			const char *silence)
{
	if (input->from_terminal) {
		pen(COLOR_AMBER);
		row = draw_wrapped(
			box, row,
			"Keys come through the terminal, so timing is the terminal's. For the kernel's own, "
			"install the vpadd service (./bootstrap install) and play at this machine's keyboard.");
	} else {
		pen(COLOR_FAINT);
		draw_centered(box, row++, "Judged by the kernel's timestamps.");
	}
	pen(COLOR_AMBER);
	if (input_lacks_releases(input))
		row = draw_wrapped(
			box, row,
			"No key releases here: long notes hold themselves, and scores are assisted.");
	draw_wrapped(box, row, silence);
}

static void draw_title(const struct game *game, int cursor, const char *silence)
{
	struct box box = draw_frame("vpad-beat", VERSION);
	int spare = box.height - ITEM_COUNT - STATUS_ROWS - 1;
	int row = 0;

	if (spare > BIG_HEIGHT)
		row = draw_logo(box, (spare - BIG_HEIGHT) / 2);
	for (int i = 0; i < ITEM_COUNT && row < box.height; i++, row++) {
		struct box menu = narrowed(box, MENU_WIDTH);

		if (i == cursor)
			badge_pen(COLOR_ACCENT);
		else
			pen(COLOR_TEXT);
		draw_run(menu.y + row, menu.x, menu.width, ' ');
		draw_centered(menu, row, "%s", items[i].label);
	}
	draw_status(&game->input, narrowed(box, STATUS_WIDTH), row + 1,
		    silence);
	draw_notice(game->notice.text);
	draw_hints(
		"Arrows\tor turntable: move\tEnter\tor key 1: choose\tEsc\tor key 2: back");
	refresh();
}

void title_screen(struct game *game)
{
	struct problem silence = { 0 };
	int cursor = 0;

	output_close(game_open_output(game, &silence));
	for (;;) {
		draw_title(game, cursor, silence.text);

		/* The terminal's word on releases comes in its own time. */
		struct command command =
			next_command(&game->input, vpad_now() + NS_PER_SECOND);
		cursor = move_cursor(cursor, ITEM_COUNT, ITEM_COUNT,
				     command.action);
		if (command.escape || command.key == 'q' ||
		    (command.action == ACTION_ACCEPT && !items[cursor].open))
			return;
		if (command.action == ACTION_BACK)
			cursor = ITEM_COUNT - 1;
		if (command.action == ACTION_ACCEPT) {
			game->notice.text[0] = '\0';
			items[cursor].open(game);
		}
	}
}
