/* One chart, from loading to its result. */
#include "config.h"

#include <stdlib.h>

#include "beat/audio/soundtrack.h"
#include "beat/screens/screens.h"

/* A song that was left before any note was hit is not worth a FAILED. */
static bool is_worth_a_result(const struct play *play, bool finished)
{
	const struct judge *judge = &play->judge;

	if (finished || judge->failed)
		return true;
	if (play->performance.performer == PERFORMER_PLAYER)
		return judge->score.max_combo;
	/* A replay may end where its player left. */
	return judge->time == judge->replay->given_up;
}

static void stop_sound(struct play *play)
{
	output_close(play->output);
	play->output = NULL;
}

/* True to play again. */
static bool play_and_show(struct play *play, struct score *score)
{
	struct game *game = play->game;
	struct performance *performance = &play->performance;
	bool finished = play_screen(play);

	/* Else the song's ending rings on under the result. */
	if (!finished)
		stop_sound(play);
	store_save_settings(&game->store, &game->notice);
	if (!is_worth_a_result(play, finished))
		return false;
	judge_finish(&play->judge);
	*score = play->judge.score;
	if (performance->performer == PERFORMER_PLAYER)
		store_save_play(&game->store, performance->song.hash, score,
				&performance->replay, &game->notice);
	return result_screen(play);
}

static bool play_loaded(struct play *play, const struct bank *bank,
			struct score *score)
{
	const struct chart *chart = play->performance.song.chart;
	struct replay *replay = &play->performance.replay;
	struct soundtrack soundtrack = soundtrack_of(chart, replay);

	play->mixer = mixer_new(bank, soundtrack.cues, soundtrack.count,
				game_gain(play->game) * chart->volume);
	judge_start(&play->judge, chart, replay);

	bool again = play_and_show(play, score);
	stop_sound(play);
	judge_free(&play->judge);
	mixer_free(play->mixer);
	free(soundtrack.cues);
	return again;
}

static bool load_and_play(struct play *play, struct score *score)
{
	const struct song *song = &play->performance.song;
	struct problem silence = { 0 };

	play->output = game_open_output(play->game, &silence);

	struct bank *bank = bank_load(song->chart->sounds, song->folder,
				      output_rate(play->output));
	bool again = loading_screen(play->game, &play->entry, bank,
				    song->chart->warning.text, silence.text) &&
		     play_loaded(play, bank, score);
	stop_sound(play);
	bank_free(bank);
	return again;
}

bool perform(struct game *game, const struct booking *booking,
	     struct score *score)
{
	bool live = booking->performer == PERFORMER_PLAYER;
	bool started = true;

	for (bool again = true; again;) {
		struct play play = { .game = game };
		const struct song *song = &play.performance.song;

		if (!performance_open(&play.performance, booking, &game->store,
				      &game->notice)) {
			started = false;
			break;
		}
		play.entry = entry_from_song(booking->path, song);
		play.record = store_record(&game->store, song->hash);
		started = !live ||
			  input_use_pad(&game->input, song->chart->mode->pad,
					&game->notice);
		again = started && load_and_play(&play, score);
		entry_clear(&play.entry);
		performance_close(&play.performance);
	}
	if (live)
		input_use_pad(&game->input, MENU_PAD, &game->notice);
	return started;
}
