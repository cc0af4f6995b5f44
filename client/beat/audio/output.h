/* Plays a mixer on ALSA and keeps the song's clock; with no card, only that. */
#pragma once

#include "beat/audio/mixer.h"

struct output;

/* Never fails. `problem` is set if it will be silent. */
struct output *output_open(const char *device, int buffer_ms,
			   struct problem *problem);

/* Accepts NULL. */
void output_close(struct output *output);

/* The rate at which to load sounds. */
int output_rate(const struct output *output);

/* Starts the song's clock at `time`. The mixer must outlive the output. */
void output_start(struct output *output, struct mixer *mixer, int64_t time);

/* The song time that is heard at a time of vpad_now()'s. */
int64_t output_song_time(const struct output *output, int64_t real);

/* False if there was no card, or it has gone. */
bool output_is_audible(const struct output *output);

int output_underruns(const struct output *output);
