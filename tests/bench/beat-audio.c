/* Loading a song's sounds, and mixing 256 voices. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>

#include "beat/audio/mixer.h"
#include "beat/library/song.h"
#include "common/clock.h"

#define ROUNDS 3
#define VOICES 256
#define PERIOD 176 /* frames, at the default buffer of 16 ms */
#define MIXED_SECONDS 60

static int64_t load_in_turn(const struct bank *bank)
{
	struct sample *samples = allocate(bank->file_count, sizeof(*samples));
	_Atomic int64_t budget = BANK_MAX_BYTES;
	int64_t start = clock_now();

	for (size_t i = 0; i < bank->file_count; i++)
		if (bank->files[i].path)
			sample_load(&samples[i], bank->files[i].path,
				    bank->rate, &budget);

	int64_t time = clock_now() - start;
	for (size_t i = 0; i < bank->file_count; i++)
		free(samples[i].data);
	free(samples);
	return time;
}

static void time_loading(const struct song *song, int rate)
{
	int64_t together = NEVER, in_turn = NEVER;
	size_t files = 0;

	for (int round = 0; round < ROUNDS; round++) {
		int64_t start = clock_now();
		struct bank *bank =
			bank_load(song->chart->sounds, song->folder, rate);

		bank_wait(bank);

		int64_t time = clock_now() - start,
			baseline = load_in_turn(bank);
		together = MIN(together, time);
		in_turn = MIN(in_turn, baseline);
		files = bank->file_count;
		bank_free(bank);
	}
	printf("Loading %zu sounds at %d Hz: %.0f ms; in turn %.0f ms, %.2f times as long (target 1.7)\n",
	       files, rate, (double)together / NS_PER_MS,
	       (double)in_turn / NS_PER_MS, (double)in_turn / (double)together);
}

/*
 * Each voice has two seconds of its own, so that the caches do not hold them.
 */
static void time_mixing(void)
{
	static struct bank bank = { .rate = DEFAULT_RATE };
	static struct sample samples[VOICES];
	static struct cue cues[VOICES * MIXED_SECONDS / 2];
	int16_t out[CHANNELS * PERIOD];

	for (int id = 0; id < VOICES; id++) {
		samples[id].frames = 2 * DEFAULT_RATE;
		samples[id].data = allocate(samples[id].frames,
					    CHANNELS * sizeof(int16_t));
		for (size_t i = 0; i < CHANNELS * samples[id].frames; i++)
			samples[id].data[i] = (int16_t)(i * id);
		bank.samples[id] = &samples[id];
	}
	for (size_t i = 0; i < ARRAY_LENGTH(cues); i++)
		cues[i] =
			(struct cue){ (int64_t)(i / VOICES) * 2 * NS_PER_SECOND,
				      i % VOICES, false };

	struct mixer *mixer = mixer_new(&bank, cues, ARRAY_LENGTH(cues), 0.5);
	clock_t start = clock();
	while (!mixer_is_done(mixer))
		mixer_mix(mixer, out, PERIOD);
	printf("Mixing %d voices: %.2f%% of a core (target 5%%)\n", VOICES,
	       100.0 * (double)(clock() - start) / CLOCKS_PER_SEC /
		       MIXED_SECONDS);
	mixer_free(mixer);
}

int main(void)
{
	const char *top = getenv("top_srcdir"), *chosen = getenv("BMS_SONG");
	char *path = format_text("%s/../shared/song/passionflower_7a.bme",
				 top ? top : ".");
	struct problem problem;
	struct song song;

	time_mixing();
	if (song_open(&song, chosen ? chosen : path,
		      (struct chart_request){ 0 }, &problem)) {
		time_loading(&song, DEFAULT_RATE);
		time_loading(&song, 48000);
		song_close(&song);
	} else {
		puts("No song to load: set BMS_SONG to a chart with its sounds.");
	}
	free(path);
	return EXIT_SUCCESS;
}
