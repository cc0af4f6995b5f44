#include "config.h"

#include <stdlib.h>

#include "beat/judge/replay.h"

#define AUTOPLAY_TAP (70 * NS_PER_MS)

const char *const arrangement_names[ARRANGEMENT_COUNT] = { "normal", "mirror",
							   "random" };

static void swap(uint8_t *a, uint8_t *b)
{
	uint8_t first = *a;

	*a = *b;
	*b = first;
}

void replay_choose_lanes(struct replay *replay, const struct mode *mode,
			 unsigned short random[3])
{
	int turntables = mode->lanes[0].key ? 0 : 1;
	int keys = mode->lane_count / mode->sides - turntables;

	for (int lane = 0; lane < MAX_LANES; lane++)
		replay->lanes[lane] = lane;
	for (int side = 0; side < mode->sides; side++) {
		uint8_t *lanes = replay->lanes + turntables + side * keys;

		if (replay->arrangement == ARRANGEMENT_MIRROR)
			for (int i = 0; i < keys / 2; i++)
				swap(&lanes[i], &lanes[keys - 1 - i]);
		if (replay->arrangement == ARRANGEMENT_RANDOM)
			for (int i = keys - 1; i > 0; i--)
				swap(&lanes[i],
				     &lanes[random_below(random, i + 1)]);
	}
}

void replay_arrange(const struct replay *replay, struct chart *chart)
{
	for (size_t i = 0; i < chart->note_count; i++)
		chart->notes[i].lane = replay->lanes[chart->notes[i].lane];
}

/* At one time a lane lets go before it presses again. */
static int compare_strokes(const void *left, const void *right)
{
	const struct stroke *a = left, *b = right;

	if (a->time != b->time)
		return COMPARE(a->time, b->time);
	return a->down != b->down ? a->down - b->down : a->lane - b->lane;
}

void replay_autoplay(struct replay *replay, const struct chart *chart)
{
	int64_t next[MAX_LANES];

	for (int lane = 0; lane < MAX_LANES; lane++)
		next[lane] = NEVER;
	/* Backwards, to let go in time for the lane's next note or mine. */
	for (size_t i = chart->note_count; i--;) {
		const struct note *note = &chart->notes[i];
		int64_t hold =
			MIN(AUTOPLAY_TAP, (next[note->lane] - note->end) / 2);

		if (note->kind != NOTE_INVISIBLE)
			next[note->lane] = note->time;
		if (!note_is_playable(note))
			continue;
		APPEND(replay->strokes, replay->stroke_count,
		       (struct stroke){ note->time, note->lane, true });
		APPEND(replay->strokes, replay->stroke_count,
		       (struct stroke){ note->end + MAX(hold, 1), note->lane,
					false });
	}
	sort(replay->strokes, replay->stroke_count, sizeof(*replay->strokes),
	     compare_strokes);
}

bool replay_plays_lane(const struct replay *replay, const struct mode *mode,
		       int lane)
{
	return replay->auto_scratch && !mode->lanes[lane].key;
}

bool replay_is_assisted(const struct replay *replay)
{
	return replay->auto_scratch || replay->auto_hold;
}

void replay_clear(struct replay *replay)
{
	free(replay->draws.values);
	free(replay->strokes);
	*replay = (struct replay){ 0 };
}
