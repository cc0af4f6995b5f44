#include "config.h"

#include <samplerate.h>
#include <sndfile.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "beat/audio/sample.h"

#define CHUNK_VALUES 16384
#define MAX_CHANNELS 8

struct decoder {
	SNDFILE *file;
	int channels;
	SRC_STATE *resampler; /* NULL if the rate is right */
	double ratio;
	float chunk[CHUNK_VALUES];
};

static int16_t to_integer(float value)
{
	value *= -(float)INT16_MIN;
	/* In this order, a NaN is full scale and not undefined. */
	value = value < INT16_MAX ? value : INT16_MAX;
	return (int16_t)(value > INT16_MIN ? value : INT16_MIN);
}

void sample_append(struct sample *sample, const float *data, size_t frames,
		   int channels)
{
	sample->data = reallocate(sample->data, sample->frames + frames,
				  CHANNELS * sizeof(*sample->data));

	int16_t *out = sample->data + CHANNELS * sample->frames;
	for (size_t i = 0; i < frames; i++, data += channels) {
		*out++ = to_integer(data[0]);
		*out++ = to_integer(data[channels > 1]);
	}
	sample->frames += frames;
}

static long read_chunk(void *data, float **chunk)
{
	struct decoder *decoder = data;

	*chunk = decoder->chunk;
	return (long)sf_readf_float(decoder->file, decoder->chunk,
				    CHUNK_VALUES / decoder->channels);
}

/* Until the end, since the length in a header may be wrong. */
static const char *decode(struct decoder *decoder, struct sample *sample,
			  _Atomic int64_t *budget)
{
	for (;;) {
		float resampled[CHUNK_VALUES], *chunk = resampled;
		long frames =
			decoder->resampler
				? src_callback_read(
					  decoder->resampler, decoder->ratio,
					  CHUNK_VALUES / decoder->channels,
					  resampled)
				: read_chunk(decoder, &chunk);

		if (frames <= 0)
			return NULL;
		*budget -= frames * CHANNELS * (long)sizeof(int16_t);
		if (*budget < 0)
			return "is past the limit on the size of a song's sounds";
		sample_append(sample, chunk, frames, decoder->channels);
	}
}

const char *sample_load(struct sample *sample, const char *path, int rate,
			_Atomic int64_t *budget)
{
	struct decoder decoder = { 0 };
	const char *fault = "is not a sound that can be read";
	SF_INFO info = { 0 };
	struct stat status;

	/* Opening a FIFO would wait for ever. */
	if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) ||
	    !(decoder.file = sf_open(path, SFM_READ, &info)))
		return fault;
	decoder.channels = info.channels;
	decoder.ratio = (double)rate / info.samplerate;
	if (info.samplerate != rate && src_is_valid_ratio(decoder.ratio))
		decoder.resampler =
			src_callback_new(read_chunk, SRC_SINC_FASTEST,
					 info.channels, &(int){ 0 }, &decoder);
	if (info.channels <= MAX_CHANNELS &&
	    (decoder.resampler || info.samplerate == rate))
		fault = decode(&decoder, sample, budget);
	src_delete(decoder.resampler);
	sf_close(decoder.file);
	if (fault) {
		free(sample->data);
		*sample = (struct sample){ 0 };
	}
	return fault;
}
