/*
 * The clock follows the card's small errors. After a large one, such as an
 * underrun, the sound is moved to the clock instead, so notes never jump.
 */
#include "config.h"

#include <alsa/asoundlib.h>
#include <vpad.h>

#include "beat/audio/clock.h"
#include "beat/audio/output.h"

#define STEER_INTERVAL (100 * NS_PER_MS)
#define MAX_FIRST_ERROR (1 * NS_PER_MS)
#define MAX_ERROR (30 * NS_PER_MS)
/* A device that runs this far ahead, as ALSA's null does, keeps no time. */
#define RUNAWAY NS_PER_SECOND
/* A reading of the card that took longer was interrupted. */
#define MAX_READING_TIME NS_PER_MS
#define WAIT_MS 100

struct output {
	snd_pcm_t *pcm;
	int rate;
	snd_pcm_uframes_t period;
	int16_t *buffer;

	struct mixer *mixer;
	struct song_clock clock;
	pthread_t thread;
	bool started;
	_Atomic bool audible, stopping;
	_Atomic int underruns;

	/* The audio thread's readings since it last steered. */
	int64_t error_sum, error_count, next_steer;
	int64_t max_error;
};

/* ALSA would print over the screen; its error codes say enough. */
static void ignore_message(const char *file, int line, const char *function,
			   int error, const char *format, ...)
{
}

static int configure(struct output *output, int buffer_ms)
{
	/* A rate of the card's own spares ALSA's rough resampler. */
	static const struct {
		int rate;
		bool resample;
	} choices[] = { { DEFAULT_RATE, false },
			{ 48000, false },
			{ DEFAULT_RATE, true } };
	snd_pcm_uframes_t size;
	int error = -EINVAL;

	for (size_t i = 0; i < ARRAY_LENGTH(choices) && error < 0; i++) {
		output->rate = choices[i].rate;
		error = snd_pcm_set_params(
			output->pcm, SND_PCM_FORMAT_S16,
			SND_PCM_ACCESS_RW_INTERLEAVED, CHANNELS, output->rate,
			choices[i].resample, 1000 * buffer_ms);
	}
	return error < 0 ? error
			 : snd_pcm_get_params(output->pcm, &size,
					      &output->period);
}

struct output *output_open(const char *device, int buffer_ms,
			   struct problem *problem)
{
	struct output *output = allocate(1, sizeof(*output));

	output->rate = DEFAULT_RATE;
	snd_lib_error_set_handler(ignore_message);

	int error = snd_pcm_open(&output->pcm, device, SND_PCM_STREAM_PLAYBACK,
				 SND_PCM_NONBLOCK);
	if (error >= 0)
		error = configure(output, buffer_ms);
	output->audible = error >= 0;
	output->buffer = allocate(output->period, CHANNELS * sizeof(int16_t));
	if (error == -ENOENT || error == -ENODEV)
		fail(problem, "No sound card: playing silently.");
	else if (error < 0)
		fail(problem, "No sound (%s: %s): playing silently.", device,
		     snd_strerror(error));
	return output;
}

static void forget_readings(struct output *output, int64_t now)
{
	output->error_sum = output->error_count = 0;
	output->next_steer = now + STEER_INTERVAL;
}

/* For an empty card, which will play the next frame at once. */
static void join_clock(struct output *output)
{
	int64_t now = vpad_now();

	mixer_seek(output->mixer,
		   frames_of_time(output_song_time(output, now), output->rate));
	output->max_error = MAX_FIRST_ERROR;
	forget_readings(output, now);
}

static void correct(struct output *output, int64_t error)
{
	if (llabs(error) > output->max_error)
		mixer_seek(output->mixer,
			   mixer_frame(output->mixer) -
				   frames_of_time(error, output->rate));
	else
		song_clock_steer(&output->clock, vpad_now(), error);
	output->max_error = MAX_ERROR;
}

static int follow_card(struct output *output)
{
	snd_pcm_sframes_t delay;
	int64_t before = vpad_now();

	if (snd_pcm_state(output->pcm) != SND_PCM_STATE_RUNNING ||
	    snd_pcm_delay(output->pcm, &delay) < 0)
		return 0;

	int64_t now = vpad_now();
	int64_t error = time_of_frames(mixer_frame(output->mixer) - delay,
				       output->rate) -
			output_song_time(output, now);
	if (error > RUNAWAY)
		return -ETIME;
	if (now - before > MAX_READING_TIME)
		return 0;
	output->error_sum += error;
	output->error_count++;
	if (now >= output->next_steer) {
		correct(output, output->error_sum / output->error_count);
		forget_readings(output, now);
	}
	return 0;
}

/* Mixes only once there is room, so that the latest keysounds get in. */
static int play_period(struct output *output)
{
	snd_pcm_sframes_t room = snd_pcm_avail_update(output->pcm);

	if (room < 0)
		return (int)room;
	if (room < (snd_pcm_sframes_t)output->period)
		return snd_pcm_wait(output->pcm, WAIT_MS);

	int error = follow_card(output);
	if (error < 0)
		return error;

	int64_t frame = mixer_frame(output->mixer);
	mixer_mix(output->mixer, output->buffer, output->period);
	snd_pcm_sframes_t written =
		snd_pcm_writei(output->pcm, output->buffer, output->period);
	mixer_seek(output->mixer, frame + MAX(written, 0));
	return written == -EAGAIN ? snd_pcm_wait(output->pcm, WAIT_MS)
				  : (int)written;
}

static void *play(void *data)
{
	struct output *output = data;

	/* Few users may have this, and the game does without. */
	pthread_setschedparam(pthread_self(), SCHED_FIFO,
			      &(struct sched_param){ .sched_priority = 1 });
	join_clock(output);
	while (!output->stopping && output->audible) {
		int error = play_period(output);

		if (error >= 0 || error == -EINTR)
			continue;
		output->underruns += error == -EPIPE;
		output->audible = snd_pcm_recover(output->pcm, error, 1) == 0;
		join_clock(output);
	}
	return NULL;
}

void output_start(struct output *output, struct mixer *mixer, int64_t time)
{
	output->mixer = mixer;
	song_clock_start(&output->clock, vpad_now(), time);
	output->started = output->audible &&
			  !pthread_create(&output->thread, NULL, play, output);
	if (!output->started)
		output->audible = false;
}

void output_close(struct output *output)
{
	if (!output)
		return;
	output->stopping = true;
	if (output->started)
		pthread_join(output->thread, NULL);
	if (output->pcm)
		snd_pcm_close(output->pcm);
	free(output->buffer);
	free(output);
}

int output_rate(const struct output *output)
{
	return output->rate;
}

int64_t output_song_time(const struct output *output, int64_t real)
{
	return song_clock_at(&output->clock, real);
}

bool output_is_audible(const struct output *output)
{
	return output->audible;
}

int output_underruns(const struct output *output)
{
	return output->underruns;
}
