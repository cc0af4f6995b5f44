/* Rebinds the pad's controls, and saves them in the user's own file. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/screens/screens.h"

#define MAX_KEYS 128
#define KEY_SIZE 80
#define NAME_WIDTH 14
#define KEYS_WIDTH 16
#define LIST_WIDTH 100
/* Waiting is how a controller says "never mind". */
#define PATIENCE (6 * NS_PER_SECOND)
#define LISTEN_INTERVAL (20 * NS_PER_MS)

/* Row 0 chooses the pad, and each other row is one of these keys. */
struct assignment {
	struct game *game;
	char keys[MAX_KEYS + 1][KEY_SIZE]; /* as in a config: "scratch.cw" */
	int count, cursor;
};

static void add_key(struct assignment *assignment, const char *control,
		    const char *suffix)
{
	if (assignment->count <= MAX_KEYS)
		snprintf(assignment->keys[assignment->count++], KEY_SIZE,
			 "%s%s", control, suffix);
}

static void list_keys(struct assignment *assignment)
{
	const struct vpad *pad = assignment->game->input.pad;

	assignment->count = 1;
	for (int control = 0; control < vpad_control_count(pad); control++) {
		const char *name = vpad_control_name(pad, control);

		if (vpad_control_kind(pad, control) == VPAD_KIND_BUTTON)
			add_key(assignment, name, "");
		if (vpad_control_kind(pad, control) == VPAD_KIND_SCRATCH) {
			add_key(assignment, name, ".cw");
			add_key(assignment, name, ".ccw");
		}
	}
}

/* A disc, "scratch.spin", turns both "scratch.cw" and "scratch.ccw". */
static bool works(const struct vpad_binding *binding, const char *key)
{
	size_t stem = strcspn(key, ".");

	return *binding->value && (strcmp(binding->key, key) == 0 ||
				   (strncmp(binding->key, key, stem) == 0 &&
				    strcmp(binding->key + stem, ".spin") == 0));
}

static void draw_sources(const struct input *input, struct box box, int row,
			 const char *key, bool of_keyboards)
{
	char text[512] = "";

	for (int i = 0; i < input->binding_count; i++) {
		const struct vpad_binding *binding = &input->bindings[i];
		size_t length = strlen(text);

		if (works(binding, key) &&
		    (of_keyboards || binding->connected) &&
		    !strcasestr(binding->value, "KEY_") != of_keyboards)
			snprintf(text + length, sizeof(text) - length, "%s%s",
				 length ? ", " : "", binding->label);
	}
	draw_left(box, row, "%s", *text ? text : "(none)");
}

/* Keys have a column of their own, and connected controllers the rest. */
static void draw_columns(const struct input *input, struct box box, int row,
			 const char *key, bool chosen)
{
	struct box keys = box;

	keys.width = MIN(KEYS_WIDTH - 1, box.width);
	draw_sources(input, keys, row, key, true);
	box.x += KEYS_WIDTH;
	box.width -= KEYS_WIDTH;
	if (!chosen)
		pen(COLOR_FAINT);
	draw_sources(input, box, row, key, false);
}

static void draw_item(const struct assignment *assignment, struct box box,
		      int row, int item, const char *prompt)
{
	const struct input *input = &assignment->game->input;
	bool chosen = item == assignment->cursor;

	if (chosen)
		badge_pen(prompt ? COLOR_GOLD : COLOR_ACCENT);
	else
		bold_pen(item ? COLOR_BRIGHT : COLOR_GOLD);
	draw_run(box.y + row, box.x, box.width, ' ');
	draw_left(box, row, " %s", item ? assignment->keys[item] : "Pad");
	box.x += NAME_WIDTH;
	box.width -= NAME_WIDTH;
	if (!chosen)
		pen(COLOR_TEXT);
	if (chosen && prompt)
		draw_left(box, row, "%s", prompt);
	else if (item)
		draw_columns(input, box, row, assignment->keys[item], chosen);
	else
		draw_left(box, row, "< %s >",
			  strcmp(input->pad_name, MENU_PAD) == 0
				  ? "beat: 5, 7, 10 and 14 keys"
				  : "popn: 9 keys");
}

static void draw_assignment(const struct assignment *assignment,
			    const char *prompt)
{
	const struct game *game = assignment->game;
	const char *file = vpad_user_file(game->input.pad);
	struct box box = draw_frame("KEY ASSIGN", "");
	int first = first_in_view(assignment->cursor, assignment->count,
				  --box.height);

	box = narrowed(box, LIST_WIDTH);
	for (int row = 0; row < MIN(box.height, assignment->count); row++)
		draw_item(assignment, box, row, first + row, prompt);
	if (*game->notice.text || *game->input.refusal.text) {
		draw_notice(*game->notice.text ? game->notice.text
					       : game->input.refusal.text);
	} else if (file) {
		pen(COLOR_FAINT);
		terminal_printf(LINES - 2, box.x, box.width, "Kept in %s",
				file);
	}
	draw_hints(
		prompt ? "Esc\tor wait: stop"
		       : "Enter\tset\tTab\tset each in turn\tRight\tadd\tLeft\tdefault\tEsc\tback");
	refresh();
}

static bool escape_was_typed(struct input *input)
{
	struct terminal_input event;

	while (input_read_terminal(input, &event))
		if (event.type == TERMINAL_KEY && event.key == TERMINAL_ESCAPE)
			return true;
	return false;
}

static bool await_gesture(struct assignment *assignment,
			  struct vpad_capture *capture,
			  struct vpad_gesture *gesture)
{
	struct input *input = &assignment->game->input;
	int64_t end = vpad_now() + PATIENCE;
	int heard = 0;

	while (!heard && vpad_now() < end && !escape_was_typed(input)) {
		char prompt[64];

		input_skip_frame(input);
		heard = vpad_capture_update(capture, gesture);
		snprintf(prompt, sizeof(prompt),
			 "Press or turn what you want (%d)",
			 (int)((end - vpad_now()) / NS_PER_SECOND) + 1);
		draw_assignment(assignment, prompt);
		if (!heard)
			input_wait(input, true, vpad_now() + LISTEN_INTERVAL);
	}
	return heard > 0;
}

static bool save(struct game *game, int error)
{
	if (error < 0 || vpad_save(game->input.pad) < 0)
		fail(&game->notice, "%s", vpad_error());
	input_load_bindings(&game->input);
	return !*game->notice.text;
}

/* Returns the rows that it has dealt with: both ways of a disc are two. */
static int assign_key(struct assignment *assignment, unsigned flags)
{
	struct game *game = assignment->game;
	const char *key = assignment->keys[assignment->cursor];
	unsigned kinds = VPAD_DEVICE_KEYBOARD | VPAD_DEVICE_JOYSTICK |
			 (strchr(key, '.') ? VPAD_DEVICE_MOUSE : 0);
	struct vpad_capture *capture;
	struct vpad_gesture gesture;

	if (vpad_capture_new(game->input.pad, kinds, &capture) < 0)
		return fail(&game->notice, "%s", vpad_error());

	bool heard = await_gesture(assignment, capture, &gesture);
	vpad_capture_free(capture);
	if (!heard ||
	    !save(game, vpad_bind(game->input.pad, key, &gesture, flags)))
		return 0;
	return 1 + (gesture.kind >= VPAD_GESTURE_STICK && strstr(key, ".cw"));
}

static void assign(struct assignment *assignment, enum action action)
{
	struct input *input = &assignment->game->input;
	bool in_turn = action == ACTION_OPTIONS;

	input_want_claim(input, true);
	assignment->cursor = MAX(assignment->cursor, 1);
	while (assignment->cursor < assignment->count) {
		int done = assign_key(
			assignment, action == ACTION_RIGHT ? VPAD_BIND_ADD : 0);

		if (!done || !in_turn)
			break;
		assignment->cursor += done;
	}
	assignment->cursor %= assignment->count;
	input_want_claim(input, false);
	forget_commands(input);
}

static void restore_default(struct assignment *assignment)
{
	struct vpad *pad = assignment->game->input.pad;
	const char *key = assignment->keys[assignment->cursor];
	char *disc = format_text("%.*s.spin", (int)strcspn(key, "."), key);
	int error = vpad_set(pad, key, NULL);

	if (!error && strchr(key, '.'))
		error = vpad_set(pad, disc, NULL);
	save(assignment->game, error);
	free(disc);
}

static void obey(struct assignment *assignment, enum action action)
{
	struct game *game = assignment->game;
	bool on_menu_pad = strcmp(game->input.pad_name, MENU_PAD) == 0;

	if (action != ACTION_LEFT && action != ACTION_RIGHT &&
	    action != ACTION_ACCEPT && action != ACTION_OPTIONS)
		return;
	if (!assignment->cursor && action != ACTION_OPTIONS)
		input_use_pad(&game->input,
			      on_menu_pad ? modes[MODE_9K].pad : MENU_PAD,
			      &game->notice);
	else if (action == ACTION_LEFT)
		restore_default(assignment);
	else
		assign(assignment, action);
}

void assign_screen(struct game *game)
{
	struct assignment assignment = { .game = game, .cursor = 1 };

	for (enum action action = ACTION_NONE; action != ACTION_BACK;) {
		input_load_bindings(&game->input);
		list_keys(&assignment);
		assignment.cursor = move_cursor(
			assignment.cursor, assignment.count, LINES / 2, action);
		draw_assignment(&assignment, NULL);
		action = next_command(&game->input, NEVER).action;
		if (action)
			game->notice.text[0] = '\0';
		obey(&assignment, action);
	}
	input_use_pad(&game->input, MENU_PAD, &game->notice);
}
