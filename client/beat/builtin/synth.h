/* The instruments of the built-in song. */
#pragma once

#include "beat/audio/sample.h"
#include "beat/builtin/music.h"

/* What stands for a tone in a #WAV line. Free it afterwards. */
char *synth_name(const struct tone *tone);

/* Fills an empty sample with the sound of such a name. */
void synthesise(struct sample *sample, const char *name, int rate);
