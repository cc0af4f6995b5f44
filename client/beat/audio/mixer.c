#include "config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "beat/audio/mixer.h"

#define BLOCK_FRAMES 512
#define TRIGGER_COUNT 256
/* Sums of this many values at a time compile to vector instructions. */
#define STRIDE 16
/* The limiter recovers this much of its way each frame: in about 0.1 s. */
#define LIMITER_RELEASE 0.0002f

struct voice {
	int64_t start, end; /* the frames of the song that it fills */
	bool listed;
};

struct mixer {
	const struct bank *bank;
	const struct cue *cues, *cues_end;
	float gain, limit;

	int64_t frame;
	int32_t sums[CHANNELS * BLOCK_FRAMES]; /* from that frame on */
	struct voice voices[SOUND_COUNT];
	uint16_t playing[SOUND_COUNT];
	size_t playing_count;

	/* Each side releases its own count and acquires the other's. */
	struct cue triggers[TRIGGER_COUNT];
	_Atomic unsigned triggers_written, triggers_read;
};

int64_t frames_of_time(int64_t time, int rate)
{
	return llround((double)time * rate / NS_PER_SECOND);
}

int64_t time_of_frames(int64_t frames, int rate)
{
	return llround((double)frames * NS_PER_SECOND / rate);
}

struct mixer *mixer_new(const struct bank *bank, const struct cue *cues,
			size_t cue_count, double gain)
{
	struct mixer *mixer = allocate(1, sizeof(*mixer));

	mixer->bank = bank;
	mixer->cues = cues;
	mixer->cues_end = cue_count ? cues + cue_count : cues;
	mixer->gain = (float)gain;
	mixer->limit = 1;
	return mixer;
}

void mixer_free(struct mixer *mixer)
{
	free(mixer);
}

void mixer_trigger(struct mixer *mixer, uint16_t sound, bool cut)
{
	unsigned written = mixer->triggers_written;

	if (written - mixer->triggers_read == TRIGGER_COUNT)
		return;
	mixer->triggers[written % TRIGGER_COUNT] =
		(struct cue){ .sound = sound, .cut = cut };
	mixer->triggers_written = written + 1;
}

int64_t mixer_frame(const struct mixer *mixer)
{
	return mixer->frame;
}

void mixer_seek(struct mixer *mixer, int64_t frame)
{
	mixer->frame = frame;
}

bool mixer_is_done(const struct mixer *mixer)
{
	return mixer->cues == mixer->cues_end && !mixer->playing_count;
}

static void add(int32_t *restrict sums, const int16_t *restrict data,
		size_t count)
{
	for (; count >= STRIDE; count -= STRIDE, sums += STRIDE, data += STRIDE)
		for (size_t i = 0; i < STRIDE; i++)
			sums[i] += data[i];
	for (size_t i = 0; i < count; i++)
		sums[i] += data[i];
}

/* Adds what a voice plays in this block before the frame `until`. */
static void mix_voice(struct mixer *mixer, uint16_t sound, int64_t until)
{
	const struct voice *voice = &mixer->voices[sound];
	int64_t from = MAX(voice->start, mixer->frame);
	int64_t to = MIN(voice->end, until);

	if (from < to)
		add(mixer->sums + CHANNELS * (from - mixer->frame),
		    mixer->bank->samples[sound]->data +
			    CHANNELS * (from - voice->start),
		    CHANNELS * (to - from));
}

static void follow_cue(struct mixer *mixer, const struct cue *cue,
		       int64_t frame)
{
	const struct sample *sample = mixer->bank->samples[cue->sound];
	struct voice *voice = &mixer->voices[cue->sound];

	if (!sample)
		return;
	if (voice->listed)
		mix_voice(mixer, cue->sound, frame);
	else
		mixer->playing[mixer->playing_count++] = cue->sound;
	voice->listed = true;
	voice->start = frame;
	voice->end = frame + (cue->cut ? 0 : (int64_t)sample->frames);
}

static void follow_cues(struct mixer *mixer, int64_t end)
{
	for (unsigned i = mixer->triggers_read; i != mixer->triggers_written;
	     mixer->triggers_read = ++i)
		follow_cue(mixer, &mixer->triggers[i % TRIGGER_COUNT],
			   mixer->frame);
	for (; mixer->cues != mixer->cues_end; mixer->cues++) {
		int64_t frame =
			frames_of_time(mixer->cues->time, mixer->bank->rate);

		if (frame >= end)
			break;
		follow_cue(mixer, mixer->cues, frame);
	}
}

/* Turns down at once what would clip, and comes back up slowly. */
static void write_limited(struct mixer *mixer, int16_t *out, size_t frames)
{
	float limit = mixer->limit;

	for (size_t i = 0; i < CHANNELS * frames; i += CHANNELS) {
		float left = (float)mixer->sums[i] * mixer->gain;
		float right = (float)mixer->sums[i + 1] * mixer->gain;
		float peak = MAX(fabsf(left), fabsf(right));

		limit += (1 - limit) * LIMITER_RELEASE;
		if (peak * limit > INT16_MAX)
			limit = INT16_MAX / peak;
		out[i] = (int16_t)(left * limit);
		out[i + 1] = (int16_t)(right * limit);
	}
	mixer->limit = limit;
}

static void mix_block(struct mixer *mixer, int16_t *out, size_t frames)
{
	int64_t end = mixer->frame + (int64_t)frames;

	memset(mixer->sums, 0, CHANNELS * frames * sizeof(*mixer->sums));
	follow_cues(mixer, end);
	for (size_t i = mixer->playing_count; i--;) {
		struct voice *voice = &mixer->voices[mixer->playing[i]];

		mix_voice(mixer, mixer->playing[i], end);
		if (voice->end <= end) {
			voice->listed = false;
			mixer->playing[i] =
				mixer->playing[--mixer->playing_count];
		}
	}
	write_limited(mixer, out, frames);
	mixer->frame = end;
}

void mixer_mix(struct mixer *mixer, int16_t *out, size_t frames)
{
	for (size_t done = 0; done < frames; done += BLOCK_FRAMES)
		mix_block(mixer, out + CHANNELS * done,
			  MIN(frames - done, BLOCK_FRAMES));
}
