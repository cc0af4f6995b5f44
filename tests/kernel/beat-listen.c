/*
 * beat-listen SECONDS: plays a click every half second through
 * the game's output, hears it on a loopback card that it makes 0.3% slow, and
 * prints for each "SECOND ERROR": by how many microseconds the song's clock was
 * ahead of the sound.
 */
#include "config.h"

#include <alsa/asoundlib.h>
#include <err.h>
#include <inttypes.h>

#include "beat/audio/output.h"
#include "common/clock.h"

#define INTERVAL (500 * NS_PER_MS)
#define CLICK_FRAMES 64
#define LOUD 10000
/* Roomy, since the VM is slow. */
#define BUFFER_MS 120
#define CAPTURE_BUFFER_US 2000000
#define READ_FRAMES 1024

static snd_pcm_t *open_capture(const char *name, int rate)
{
	snd_pcm_t *pcm;

	if (snd_pcm_open(&pcm, name, SND_PCM_STREAM_CAPTURE, 0) < 0 ||
	    snd_pcm_set_params(pcm, SND_PCM_FORMAT_S16,
			       SND_PCM_ACCESS_RW_INTERLEAVED, CHANNELS, rate, 0,
			       CAPTURE_BUFFER_US) < 0 ||
	    snd_pcm_start(pcm) < 0)
		errx(EXIT_FAILURE, "cannot capture from %s", name);
	return pcm;
}

/* snd-aloop scales its time by this control over 100000. */
static void detune_card(void)
{
	snd_ctl_elem_value_t *value;
	snd_ctl_t *card;

	if (snd_ctl_open(&card, "hw:Loopback", 0) < 0 ||
	    snd_ctl_elem_value_malloc(&value) < 0)
		errx(EXIT_FAILURE, "there is no loopback card");
	snd_ctl_elem_value_set_interface(value, SND_CTL_ELEM_IFACE_PCM);
	snd_ctl_elem_value_set_name(value, "PCM Rate Shift 100000");
	snd_ctl_elem_value_set_integer(value, 0, 100300);
	for (unsigned device = 0; device < 2; device++) {
		snd_ctl_elem_value_set_device(value, device);
		snd_ctl_elem_value_set_numid(value, 0);
		if (snd_ctl_elem_write(card, value) < 0)
			errx(EXIT_FAILURE, "cannot shift the card's rate");
	}
	snd_ctl_elem_value_free(value);
	snd_ctl_close(card);
}

static void print_click(int64_t time)
{
	int64_t nearest = (time + INTERVAL / 2) / INTERVAL * INTERVAL;

	printf("%.1f %" PRId64 "\n", (double)nearest / NS_PER_SECOND,
	       (time - nearest) / NS_PER_US);
	fflush(stdout);
}

/* Takes what has been captured, whose last frame was heard just now. */
static void hear(snd_pcm_t *pcm, const struct output *output)
{
	static bool was_loud;
	int16_t data[READ_FRAMES][CHANNELS];
	snd_pcm_sframes_t waiting = snd_pcm_avail(pcm);
	int64_t now = clock_now();

	while (waiting > 0) {
		snd_pcm_sframes_t frames =
			snd_pcm_readi(pcm, data, MIN(waiting, READ_FRAMES));

		if (frames < 0)
			errx(EXIT_FAILURE, "%s", snd_strerror((int)frames));
		for (long i = 0; i < frames; i++, waiting--) {
			int64_t ago =
				time_of_frames(waiting, output_rate(output));

			if (data[i][0] == LOUD && !was_loud)
				print_click(
					output_song_time(output, now - ago));
			was_loud = data[i][0] == LOUD;
		}
	}
}

/* The most that the clock's rate differed from the system's, as a fraction. */
static double listen_until(snd_pcm_t *pcm, const struct output *output,
			   int64_t end)
{
	int64_t real = clock_now(), song = output_song_time(output, real);
	double worst = 0;

	while (song < end) {
		usleep(10000);
		hear(pcm, output);

		int64_t now = clock_now(), time = output_song_time(output, now);
		worst = MAX(worst, (double)llabs(time - song - (now - real)) /
					   (double)(now - real));
		real = now;
		song = time;
	}
	return worst;
}

int main(int count, char **arguments)
{
	static int16_t data[CHANNELS * CLICK_FRAMES];
	static struct sample click = { data, CLICK_FRAMES };
	static struct bank bank = { .samples = { &click } };
	struct problem silence = { 0 };

	if (count != 2)
		errx(EXIT_FAILURE, "usage: beat-listen SECONDS");

	detune_card();

	int64_t length = strtol(arguments[1], NULL, 10) * NS_PER_SECOND;
	struct cue *cues = allocate(length / INTERVAL, sizeof(*cues));
	for (int64_t i = 0; i < length / INTERVAL; i++)
		cues[i].time = i * INTERVAL;
	for (size_t i = 0; i < ARRAY_LENGTH(data); i++)
		data[i] = LOUD;

	struct output *output =
		output_open("hw:Loopback,0", BUFFER_MS, &silence);
	if (*silence.text)
		errx(EXIT_FAILURE, "%s", silence.text);
	bank.rate = output_rate(output);

	snd_pcm_t *pcm = open_capture("hw:Loopback,1", bank.rate);
	struct mixer *mixer = mixer_new(&bank, cues, length / INTERVAL, 1);
	int64_t start = clock_now();
	output_start(output, mixer, -NS_PER_SECOND);
	printf("slew %.0f ppm\n", 1e6 * listen_until(pcm, output, length));
	printf("behind %" PRId64 "\n",
	       (clock_now() - start - length - NS_PER_SECOND) / NS_PER_MS);
	printf("underruns %d\n", output_underruns(output));
	output_close(output);
	snd_pcm_close(pcm);
	mixer_free(mixer);
	free(cues);
	return EXIT_SUCCESS;
}
