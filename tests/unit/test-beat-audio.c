#include "config.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "beat/audio/clock.h"
#include "beat/audio/finder.h"
#include "beat/audio/soundtrack.h"
#include "beat/library/performance.h"
#include "scratch-folder.h"
#include "unit.h"

/* A frame is a millisecond. */
#define RATE 1000
#define RAMP_FRAMES 700

/*
 * Ids 1 and 2 are a ramp: frame N is N + 1 on the left, negated on the right.
 */
static struct mixer *ramp_mixer(const struct cue *cues, size_t count,
				double gain)
{
	static int16_t data[CHANNELS * RAMP_FRAMES];
	static const struct sample ramp = { data, RAMP_FRAMES };
	static const struct bank bank = { .rate = RATE,
					  .samples = { NULL, &ramp, &ramp } };

	for (int i = 0; i < RAMP_FRAMES; i++) {
		data[CHANNELS * i] = (int16_t)(i + 1);
		data[CHANNELS * i + 1] = (int16_t)(-i - 1);
	}
	return mixer_new(&bank, cues, count, gain);
}

static int ramp_at(int frame, int start, int end)
{
	return frame >= start && frame < MIN(end, start + RAMP_FRAMES)
		       ? frame - start + 1
		       : 0;
}

START_TEST(places_cues_to_the_sample_whatever_the_period)
{
	static const size_t periods[] = { 1, 100, 2000 };
	static const struct cue cues[] = {
		{ 3 * NS_PER_MS, 1, false },   { 5 * NS_PER_MS, 9, false },
		{ 511 * NS_PER_MS, 2, false }, { 603 * NS_PER_MS, 1, false },
		{ 1007 * NS_PER_MS, 2, true },
	};
	struct mixer *mixer = ramp_mixer(cues, ARRAY_LENGTH(cues), 1);
	int16_t out[2000][CHANNELS];

	for (size_t at = 0; at < ARRAY_LENGTH(out); at += periods[_i])
		mixer_mix(mixer, out[at], periods[_i]);
	for (int i = 0; i < 2000; i++) {
		int sum = ramp_at(i, 3, 603) + ramp_at(i, 603, 2000) +
			  ramp_at(i, 511, 1007);

		ck_assert_msg(out[i][0] == sum && out[i][1] == -sum, "frame %d",
			      i);
	}
	ck_assert(mixer_is_done(mixer));
	mixer_free(mixer);
}

START_TEST(starts_a_keysound_with_the_next_period)
{
	struct mixer *mixer = ramp_mixer(NULL, 0, 1);
	int16_t out[64][CHANNELS];

	for (int round = 0; round < 1000; round++) {
		mixer_trigger(mixer, 1, round % 2);
		mixer_mix(mixer, out[0], 64);
		ck_assert_int_eq(out[0][0], !(round % 2));
	}
	mixer_free(mixer);
}

START_TEST(keeps_sounds_in_place_across_a_gap)
{
	struct cue cue = { 100 * NS_PER_MS, 1, false };
	struct mixer *mixer = ramp_mixer(&cue, 1, 1);
	int16_t out[CHANNELS];

	mixer_seek(mixer, 400);
	mixer_mix(mixer, out, 1);
	ck_assert_int_eq(out[0], 301);
	mixer_free(mixer);
}

START_TEST(limits_what_would_clip)
{
	struct mixer *mixer = ramp_mixer(&(struct cue){ 0, 1, false }, 1, 500);
	int16_t out[RAMP_FRAMES][CHANNELS];

	mixer_mix(mixer, out[0], RAMP_FRAMES);
	ck_assert_int_eq(out[9][0], 5000);
	for (int i = 100; i < RAMP_FRAMES; i++)
		ck_assert(out[i][0] > 32000 && out[i][1] < -32000);
	mixer_free(mixer);
}

/* A card that runs 0.3% fast or slow, read with up to 2 ms of noise. */
START_TEST(follows_a_drifting_card_without_a_jump)
{
	static struct song_clock clock;
	const int64_t step = 100 * NS_PER_MS;
	double rate = _i ? 1.003 : 0.997;
	unsigned short random[3] = { 1, 2, 3 };

	song_clock_start(&clock, 0, 0);
	for (int64_t now = step; now < 600 * NS_PER_SECOND; now += step) {
		int64_t time = song_clock_at(&clock, now);
		int64_t earlier = song_clock_at(&clock, now - 20 * step);
		int64_t error = (int64_t)((double)now * rate) - time;

		ck_assert_int_lt(llabs(error), now < 15 * NS_PER_SECOND
						       ? 4 * NS_PER_MS
						       : NS_PER_MS);
		song_clock_steer(&clock, now,
				 error + random_below(random, 2 * NS_PER_MS) -
					 NS_PER_MS);
		ck_assert_int_eq(song_clock_at(&clock, now), time);
		ck_assert_int_eq(song_clock_at(&clock, now - 20 * step),
				 earlier);
	}
}

/* clang-format off */
static const char *const names[][2] = {
	{ "kick.wav", "/song/kick.wav" },
	{ "KICK.wav", "/song/KICK.wav" },
	{ "hat.wav", "/song/Hat.OGG" },
	{ "hat", "/song/Hat.OGG" },
	{ "drums\\snare.1.wav", "/song/Drums/snare.1.flac" },
	{ "./DRUMS//..\\hat.mp3", "/song/Hat.OGG" },
	{ "nothing.wav", "is missing" },
	{ "kick.wav/x", "is missing" },
	{ "/etc/passwd", "is missing" },
	{ "../secret.wav", "is outside" },
	{ "..\\song2\\secret.wav", "is outside" },
	{ "link.wav", "is outside" },
	{ "door/secret.wav", "is outside" },
};
/* clang-format on */

START_TEST(finds_sounds_only_inside_the_song)
{
	static const char *const files[] = {
		"song/kick.wav", "song/KICK.wav",    "song/Hat.OGG",
		"secret.wav",	 "song2/secret.wav", "song/Drums/snare.1.flac",
	};
	const char *fault;

	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		write_file(files[i], "");
	ck_assert(!symlink("../secret.wav", "song/link.wav"));
	ck_assert(!symlink("../song2", "song/door"));

	struct finder *finder = finder_new("song");
	char *path = finder_find(finder, names[_i][0], &fault);
	ck_assert_msg(strstr(path ? path : fault, names[_i][1]), "%s",
		      path ? path : fault);
	free(path);
	finder_free(finder);
}

/* One second of 441 Hz at half of full scale, in mono. */
static void write_tone(const char *path, int rate, int format)
{
	SF_INFO info = { .samplerate = rate, .channels = 1, .format = format };
	SNDFILE *file = sf_open(path, SFM_WRITE, &info);

	ck_assert(file);
	for (int i = 0; i < rate; i++)
		sf_write_double(file,
				&(double){ sin(2 * M_PI * 441 * i / rate) / 2 },
				1);
	sf_close(file);
}

START_TEST(loads_any_rate_and_format_and_names_what_it_cannot)
{
	static char *files[SOUND_COUNT] = { "a.wav", "b.wav", "c.wav", "a.wav",
					    "text",  "fifo",  "gone" };

	write_tone("a.wav", 11025, SF_FORMAT_WAV | SF_FORMAT_PCM_U8);
	write_tone("b.ogg", 48000, SF_FORMAT_OGG | SF_FORMAT_VORBIS);
	write_tone("c.flac", 44100, SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
	write_file("text", "RIFF, but no more");
	ck_assert(!mkfifo("fifo", 0600));

	struct bank *bank = bank_load(files, ".", DEFAULT_RATE);
	bank_wait(bank);
	ck_assert_uint_eq(bank->file_count, 6);
	for (int id = 0; id < 4; id++) {
		const struct sample *sample = bank->samples[id];

		ck_assert_int_le(labs((long)sample->frames - DEFAULT_RATE), 8);
		/* The crest of cycle 200, on the right. */
		ck_assert_int_le(
			abs(sample->data[CHANNELS * 20025 + 1] - 16384), 800);
	}
	for (size_t i = 3; i < bank->file_count; i++)
		ck_assert(bank->files[i].fault &&
			  !bank->files[i].sample.frames);
	bank_free(bank);
}

START_TEST(stops_decoding_at_the_limit)
{
	struct sample sample = { 0 };
	_Atomic int64_t budget = 100000;

	write_tone("a.wav", DEFAULT_RATE, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
	ck_assert(strstr(sample_load(&sample, "a.wav", DEFAULT_RATE, &budget),
			 "limit"));
	ck_assert_uint_eq(sample.frames, 0);
}

static int compare_cues(const void *a, const void *b)
{
	return COMPARE(((const struct cue *)a)->time,
		       ((const struct cue *)b)->time);
}

/* Straight from the chart, with no judge. */
static struct soundtrack sounds_of(const struct chart *chart)
{
	struct soundtrack all = { 0 };

	for (size_t i = 0; i < chart->background_count; i++)
		APPEND(all.cues, all.count, chart->background[i]);
	for (size_t i = 0; i < chart->note_count; i++)
		if (note_is_playable(&chart->notes[i]))
			APPEND(all.cues, all.count,
			       (struct cue){ chart->notes[i].time,
					     chart->notes[i].sound, false });
	sort(all.cues, all.count, sizeof(*all.cues), compare_cues);
	return all;
}

/* With no mixer; backwards, since a sound lasts until its id starts again. */
static void subtract_sounds(const struct chart *chart, const struct bank *bank,
			    double gain, float *wave, int64_t frames)
{
	struct soundtrack all = sounds_of(chart);
	int64_t ends[SOUND_COUNT];

	for (size_t id = 0; id < SOUND_COUNT; id++)
		ends[id] = frames;
	for (size_t cue = all.count; cue--;) {
		uint16_t id = all.cues[cue].sound;
		const struct sample *sample = bank->samples[id];
		int64_t start =
			frames_of_time(all.cues[cue].time, DEFAULT_RATE);
		int64_t length =
			sample ? MIN((int64_t)sample->frames, ends[id] - start)
			       : 0;

		for (int64_t i = 0; i < CHANNELS * length; i++)
			wave[CHANNELS * start + i] -=
				(float)(gain * sample->data[i]);
		ends[id] = start;
	}
	free(all.cues);
}

static void assert_renders_each_sound_at_its_time(const char *path)
{
	/* Quiet enough to leave the limiter out of it. */
	const double gain = 0.2;
	struct booking booking = { path, PERFORMER_AUTOPLAY, 0 };
	struct performance play;
	struct problem problem;
	SF_INFO info = { 0 };

	ck_assert(performance_open(&play, &booking, NULL, &problem));

	const struct chart *chart = play.song.chart;
	struct soundtrack soundtrack = soundtrack_of(chart, &play.replay);
	struct bank *bank =
		bank_load(chart->sounds, play.song.folder, DEFAULT_RATE);
	bank_wait(bank);
	for (size_t i = 0; i < bank->file_count; i++)
		ck_assert(bank->files[i].sample.frames);
	ck_assert(
		soundtrack_write(&soundtrack, bank, gain, "out.wav", &problem));

	SNDFILE *file = sf_open("out.wav", SFM_READ, &info);
	float *wave = allocate(info.frames, CHANNELS * sizeof(*wave)),
	      worst = 0;
	sf_command(file, SFC_SET_NORM_FLOAT, NULL, SF_FALSE);
	sf_readf_float(file, wave, info.frames);
	ck_assert_int_gt(info.frames,
			 frames_of_time(chart->length, DEFAULT_RATE));
	subtract_sounds(chart, bank, gain, wave, info.frames);
	for (int64_t i = 0; i < CHANNELS * info.frames; i++)
		worst = MAX(worst, fabsf(wave[i]));
	ck_assert_float_le(worst, 1.01);
	free(wave);
	sf_close(file);
	bank_free(bank);
	free(soundtrack.cues);
	performance_close(&play);
}

START_TEST(renders_the_builtin_song)
{
	assert_renders_each_sound_at_its_time("builtin:7k-another");
}

static char real_song[4096];

START_TEST(renders_a_real_song)
{
	assert_renders_each_sound_at_its_time(real_song);
}

void add_tests(TCase *tests)
{
	const char *top = getenv("top_srcdir");

	tcase_add_checked_fixture(tests, scratch_folder_enter,
				  scratch_folder_remove);
	tcase_add_loop_test(
		tests, places_cues_to_the_sample_whatever_the_period, 0, 3);
	tcase_add_test(tests, starts_a_keysound_with_the_next_period);
	tcase_add_test(tests, keeps_sounds_in_place_across_a_gap);
	tcase_add_test(tests, limits_what_would_clip);
	tcase_add_loop_test(tests, follows_a_drifting_card_without_a_jump, 0,
			    2);
	tcase_add_loop_test(tests, finds_sounds_only_inside_the_song, 0,
			    ARRAY_LENGTH(names));
	tcase_add_test(tests,
		       loads_any_rate_and_format_and_names_what_it_cannot);
	tcase_add_test(tests, stops_decoding_at_the_limit);
	tcase_add_test(tests, renders_the_builtin_song);
	snprintf(real_song, sizeof(real_song),
		 "%s/../shared/song/passionflower_7a.bme", top ? top : ".");
	if (top && access(real_song, R_OK) == 0)
		tcase_add_test(tests, renders_a_real_song);
}
