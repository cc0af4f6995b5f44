/*
 * Mixes a bank's sounds. Each id has one voice, so playing it again cuts it.
 * Mixing neither allocates nor locks.
 */
#pragma once

#include "beat/audio/bank.h"

struct mixer;

/* Cues are by time, and must outlive the mixer, as must the loaded bank. */
struct mixer *mixer_new(const struct bank *bank, const struct cue *cues,
			size_t cue_count, double gain);
void mixer_free(struct mixer *mixer);

/* For one thread beside the mixing one: takes effect with the next mix. */
void mixer_trigger(struct mixer *mixer, uint16_t sound, bool cut);

/* The frame that is mixed next. Frame 0 is the song's time 0. */
int64_t mixer_frame(const struct mixer *mixer);

/* Goes on from another frame; what is playing keeps its place in the song. */
void mixer_seek(struct mixer *mixer, int64_t frame);

void mixer_mix(struct mixer *mixer, int16_t *out, size_t frames);

/* Whether all cues have sounded to their end. */
bool mixer_is_done(const struct mixer *mixer);

int64_t frames_of_time(int64_t time, int rate);
int64_t time_of_frames(int64_t frames, int rate);
