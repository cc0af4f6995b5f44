#include "config.h"

#include <stdlib.h>
#include <sys/random.h>

#include "beat/library/performance.h"

static bool open_replay(struct performance *performance,
			const struct booking *booking, struct store *store,
			struct problem *problem)
{
	struct song *song = &performance->song;
	struct replay *replay = &performance->replay;
	struct chart_request request = { 0 };
	int64_t play = booking->play;

	/* Once for the hash that finds the draws, and again with them. */
	if (!song_open(song, booking->path, request, problem))
		return false;
	if (!play)
		play = store_record(store, song->hash).play;
	if (!store_load_replay(store, song->hash, play, replay, problem))
		return false;
	song_close(song);
	request.draws = replay->draws;
	if (!song_open(song, booking->path, request, problem))
		return false;
	for (int lane = 0; lane < song->chart->mode->lane_count; lane++)
		if (replay->lanes[lane] >= song->chart->mode->lane_count)
			return fail(problem,
				    "the replay does not fit the chart");
	return true;
}

static bool open_fresh(struct performance *performance, const char *path,
		       const struct store *store, struct problem *problem)
{
	struct replay *replay = &performance->replay;
	unsigned short random[3] = { 0 };
	struct chart_request request = { 0 };

	*replay = (struct replay){ .gauge = GAUGE_NORMAL, .given_up = NEVER };
	if (store) {
		replay->gauge = store->settings[SETTING_GAUGE];
		replay->arrangement = store->settings[SETTING_LANES];
		if (getrandom(random, sizeof(random), 0) > 0)
			request.random = random;
	}
	if (!song_open(&performance->song, path, request, problem))
		return false;

	struct chart *chart = performance->song.chart;
	replay->auto_scratch = store && store->settings[SETTING_AUTO_SCRATCH] &&
			       performance->performer == PERFORMER_PLAYER &&
			       !chart->mode->lanes[0].key;
	replay->draws = chart->draws;
	chart->draws = (struct draws){ 0 };
	replay_choose_lanes(replay, chart->mode, random);
	return true;
}

bool performance_open(struct performance *performance,
		      const struct booking *booking, struct store *store,
		      struct problem *problem)
{
	struct problem why;

	*performance = (struct performance){ .performer = booking->performer };
	if (!(booking->performer == PERFORMER_REPLAY
		      ? open_replay(performance, booking, store, &why)
		      : open_fresh(performance, booking->path, store, &why))) {
		performance_close(performance);
		return fail(problem, "%s: %s", booking->path, why.text);
	}
	replay_arrange(&performance->replay, performance->song.chart);
	if (booking->performer == PERFORMER_AUTOPLAY)
		replay_autoplay(&performance->replay, performance->song.chart);
	return true;
}

void performance_close(struct performance *performance)
{
	song_close(&performance->song);
	replay_clear(&performance->replay);
}
