#include "config.h"

#include <sndfile.h>
#include <stdlib.h>

#include "beat/audio/soundtrack.h"
#include "beat/judge/judge.h"

#define WRITE_FRAMES 4096
/* A plain WAV file ends at 4 GiB; this leaves room for the last sound. */
#define MAX_WAV_FRAMES ((UINT32_MAX - BANK_MAX_BYTES) / 4)

static void add_cue(void *data, const struct cue *cue)
{
	struct soundtrack *soundtrack = data;

	APPEND(soundtrack->cues, soundtrack->count, *cue);
}

/* At one time, a sound is cut before it starts again. */
static int compare_cues(const void *left, const void *right)
{
	const struct cue *a = left, *b = right;

	return a->time != b->time ? COMPARE(a->time, b->time) : b->cut - a->cut;
}

struct soundtrack soundtrack_of(const struct chart *chart,
				struct replay *replay)
{
	struct soundtrack soundtrack = { 0 };
	struct judge judge;

	for (size_t i = 0; i < chart->background_count; i++)
		add_cue(&soundtrack, &chart->background[i]);
	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];

		if (note_is_playable(note) &&
		    replay_plays_lane(replay, chart->mode, note->lane))
			add_cue(&soundtrack,
				&(struct cue){ note->time, note->sound,
					       false });
	}
	judge_start(&judge, chart, replay);
	judge.listener = (struct judge_listener){ .sound = add_cue,
						  .data = &soundtrack };
	judge_finish(&judge);
	judge_free(&judge);
	sort(soundtrack.cues, soundtrack.count, sizeof(*soundtrack.cues),
	     compare_cues);
	return soundtrack;
}

bool soundtrack_write(const struct soundtrack *soundtrack,
		      const struct bank *bank, double gain, const char *path,
		      struct problem *problem)
{
	size_t count = soundtrack->count;
	int64_t last = count ? soundtrack->cues[count - 1].time : 0;
	bool huge = frames_of_time(last, bank->rate) > MAX_WAV_FRAMES;
	SF_INFO info = {
		.samplerate = bank->rate,
		.channels = CHANNELS,
		.format = (huge ? SF_FORMAT_RF64 : SF_FORMAT_WAV) |
			  SF_FORMAT_PCM_16,
	};
	SNDFILE *file = sf_open(path, SFM_WRITE, &info);

	if (!file)
		return fail(problem, "%s: %s", path, sf_strerror(NULL));

	struct mixer *mixer = mixer_new(bank, soundtrack->cues, count, gain);
	bool written = true;
	while (written && !mixer_is_done(mixer)) {
		int16_t out[CHANNELS * WRITE_FRAMES];

		mixer_mix(mixer, out, WRITE_FRAMES);
		if (sf_writef_short(file, out, WRITE_FRAMES) != WRITE_FRAMES)
			written = fail(problem, "%s: %s", path,
				       sf_strerror(file));
	}
	mixer_free(mixer);
	sf_close(file);
	return written;
}
