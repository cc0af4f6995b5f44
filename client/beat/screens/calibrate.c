/* Finds an offset from taps to a beat that is only heard, or only seen. */
#include "config.h"

#include <stdlib.h>

#include "beat/builtin/synth.h"
#include "beat/screens/screens.h"

#define BEAT (600 * NS_PER_MS)
#define BEATS 60
#define TAPS 16
#define TRACK_WIDTH 61
#define CLICK 1
/* A tap or two too many must not answer the question that follows. */
#define DEAF_TIME (2 * BEAT)

struct calibration {
	struct game *game;
	enum setting_id setting;
	struct output *output;
	struct problem silence;
	int errors[TAPS]; /* in milliseconds; positive is late */
	int taps;
};

static int compare_integers(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

static int median_error(struct calibration *calibration)
{
	int *errors = calibration->errors;

	sort(errors, TAPS, sizeof(*errors), compare_integers);
	return (errors[TAPS / 2 - 1] + errors[TAPS / 2]) / 2;
}

/* From the nearest beat. */
static int64_t phase_at(const struct calibration *calibration, int64_t real)
{
	int64_t time = output_song_time(calibration->output, real);

	return ((time + BEAT / 2) % BEAT + BEAT) % BEAT - BEAT / 2;
}

static struct box draw_track(struct box box, int row)
{
	struct box track = narrowed(box, TRACK_WIDTH);

	track.y += row;
	draw_rule(track.y, track.x, track.width);
	bold_pen(COLOR_ROSE);
	draw_centered(track, 0, "|");
	return track;
}

static void draw_on_track(struct box track, int64_t phase, const char *mark)
{
	terminal_text(track.y,
		      track.x + (int)((phase + BEAT / 2) * track.width / BEAT),
		      1, mark);
}

/* Returns the row below the taps. */
static int draw_taps(const struct calibration *calibration, struct box box,
		     const char *instruction)
{
	int row = MAX(box.height / 2 - 6, 0);

	bold_pen(COLOR_BRIGHT);
	draw_centered(box, row, "%s", instruction);
	if (calibration->setting == SETTING_DISPLAY_OFFSET &&
	    calibration->taps < TAPS) {
		struct box track = draw_track(box, row + 3);

		bold_pen(COLOR_ACCENT);
		draw_on_track(track, phase_at(calibration, vpad_now()),
			      terminal_glyph("█", "#"));
	}

	struct box track = draw_track(box, row += 6);
	pen(COLOR_GOLD);
	for (int i = 0; i < calibration->taps; i++)
		draw_on_track(track, calibration->errors[i] * NS_PER_MS,
			      terminal_glyph("●", "o"));
	track.y++;
	pen(COLOR_FAINT);
	draw_left(track, 0, "early");
	draw_centered(track, 0, "%d of %d taps", calibration->taps, TAPS);
	draw_right(track, 0, "late");
	return row + 3;
}

static bool take_taps(struct calibration *calibration)
{
	struct game *game = calibration->game;
	bool by_ear = calibration->setting == SETTING_OFFSET;
	int64_t end = vpad_now() + BEATS * BEAT;

	while (calibration->taps < TAPS && vpad_now() < end) {
		draw_taps(
			calibration, draw_frame("CALIBRATE OFFSET", ""),
			by_ear ? "Tap any key of the pad on each beat that you hear."
			       : "Tap any key of the pad as the block crosses the line.");
		draw_notice(game->input.refusal.text);
		draw_hints("Esc\tcancel");
		refresh();

		struct command command = next_command(
			&game->input, vpad_now() + game_frame_time(game));
		if (command.escape)
			return false;
		if (command.pressed)
			calibration->errors[calibration->taps++] =
				(int)(phase_at(calibration, command.pressed) /
				      NS_PER_MS);
	}
	return calibration->taps == TAPS;
}

static bool measure(struct calibration *calibration)
{
	struct game *game = calibration->game;
	bool by_ear = calibration->setting == SETTING_OFFSET;
	struct tone click = { .instrument = INSTRUMENT_SNARE };
	char *names[SOUND_COUNT] = { [CLICK] = synth_name(&click) };
	struct cue cues[BEATS];
	bool measured = false;

	for (int i = 0; i < BEATS; i++)
		cues[i] = (struct cue){ i * BEAT, CLICK, false };
	calibration->output = game_open_output(game, &calibration->silence);

	struct bank *bank =
		bank_load(names, NULL, output_rate(calibration->output));
	struct mixer *mixer =
		mixer_new(bank, cues, by_ear ? BEATS : 0, game_gain(game));
	bank_wait(bank);
	output_start(calibration->output, mixer, -BEAT);
	if (by_ear && *calibration->silence.text) {
		fail(&game->notice, "There is no sound to calibrate by.");
	} else {
		input_want_claim(&game->input, true);
		measured = take_taps(calibration);
		input_want_claim(&game->input, false);
	}
	output_close(calibration->output);
	mixer_free(mixer);
	bank_free(bank);
	free(names[CLICK]);
	return measured;
}

static void offer(struct calibration *calibration)
{
	struct game *game = calibration->game;
	int *value = &game->store.settings[calibration->setting];
	int found = median_error(calibration);
	int64_t listening = vpad_now() + DEAF_TIME;
	struct command command = { 0 };

	while (command.action != ACTION_ACCEPT &&
	       command.action != ACTION_BACK) {
		struct box box = draw_frame("CALIBRATE OFFSET", "");
		int row = draw_taps(calibration, box, "Done.");

		bold_pen(COLOR_ACCENT);
		draw_centered(box, row, "%s: %+d ms (now %+d ms)",
			      settings[calibration->setting].label, found,
			      *value);
		draw_hints("Enter\tor key 1: keep it\tEsc\tor key 2: discard");
		refresh();
		command = next_command(&game->input, NEVER);
		if (vpad_now() < listening && !command.escape &&
		    command.key != TERMINAL_ENTER)
			command.action = ACTION_NONE;
	}
	if (command.action == ACTION_ACCEPT) {
		*value = found;
		store_save_settings(&game->store, &game->notice);
	}
}

static void draw_choice(const struct game *game, int cursor)
{
	static const char *const ways[] = { "By ear", "By eye" };
	struct box box = draw_frame("CALIBRATE OFFSET", "");
	int row = MAX(box.height / 2 - 3, 0);

	pen(COLOR_FAINT);
	draw_centered(box, row,
		      "Sound and picture each reach you a little late.");
	for (int i = 0; i < 2; i++) {
		if (i == cursor)
			badge_pen(COLOR_ACCENT);
		else
			pen(COLOR_TEXT);
		draw_centered(box, row + 2 + i, "  %s    %-14s %+4d ms  ",
			      ways[i], settings[SETTING_OFFSET + i].label,
			      game->store.settings[SETTING_OFFSET + i]);
	}
	draw_notice(game->notice.text);
	draw_hints("Enter\tor key 1: start\tEsc\tor key 2: back");
	refresh();
}

void calibrate_screen(struct game *game)
{
	enum action action = ACTION_NONE;

	for (int cursor = 0; action != ACTION_BACK;) {
		draw_choice(game, cursor);
		action = next_command(&game->input, NEVER).action;
		cursor = move_cursor(cursor, 2, 1, action);
		if (action)
			game->notice.text[0] = '\0';

		struct calibration calibration = {
			.game = game,
			.setting = SETTING_OFFSET + cursor,
		};
		if (action == ACTION_ACCEPT && measure(&calibration))
			offer(&calibration);
	}
}
