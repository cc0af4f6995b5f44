/* Every chart sounds the whole song: what is not a note is background. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/builtin/charts.h"
#include "beat/builtin/synth.h"
#include "beat/chart/mode.h"

#define TURNTABLE 0
#define BACKGROUND 0x01
#define LONG_CHANNELS 0x40
#define LONG_STEPS 8
#define MAX_KEYS 7

/* Steps of a bar, as bits. */
#define HALVES 0x0101
#define QUARTERS 0x1111
#define SIXTEENTHS 0xffff

struct difficulty {
	const char *name;
	int number, total;
	int max_chord;
	int rest; /* the steps before a key is used again */
	uint16_t played[INSTRUMENT_COUNT];
};

static const struct difficulty beginner = {
	"BEGINNER",
	1,
	300,
	1,
	1,
	{ [INSTRUMENT_LEAD] = QUARTERS, [INSTRUMENT_SCRATCH] = HALVES },
};

static const struct difficulty normal = {
	"NORMAL",
	2,
	300,
	2,
	2,
	{
		[INSTRUMENT_LEAD] = SIXTEENTHS,
		[INSTRUMENT_SCRATCH] = QUARTERS,
		[INSTRUMENT_CRASH] = HALVES,
		[INSTRUMENT_KICK] = HALVES,
	},
};

static const struct difficulty another = {
	"ANOTHER",
	4,
	340,
	3,
	2,
	{
		[INSTRUMENT_LEAD] = SIXTEENTHS,
		[INSTRUMENT_SCRATCH] = SIXTEENTHS,
		[INSTRUMENT_CRASH] = SIXTEENTHS,
		[INSTRUMENT_KICK] = SIXTEENTHS,
		[INSTRUMENT_SNARE] = SIXTEENTHS,
		[INSTRUMENT_PLUCK] = SIXTEENTHS,
	},
};

static const struct recipe {
	const char *path;
	const struct difficulty *difficulty;
	enum mode_id mode;
	int level;
} recipes[] = {
	{ BUILTIN_PREFIX "5k-beginner", &beginner, MODE_5K, 1 },
	{ BUILTIN_PREFIX "5k-normal", &normal, MODE_5K, 3 },
	{ BUILTIN_PREFIX "5k-another", &another, MODE_5K, 7 },
	{ BUILTIN_PREFIX "7k-beginner", &beginner, MODE_7K, 1 },
	{ BUILTIN_PREFIX "7k-normal", &normal, MODE_7K, 4 },
	{ BUILTIN_PREFIX "7k-another", &another, MODE_7K, 8 },
};

struct writer {
	FILE *text;
	const struct difficulty *difficulty;
	const struct mode *mode;
	int keys;

	struct tone *sounds; /* id 1 is the first */
	size_t sound_count;
	int free_from[MAX_KEYS + 1]; /* the step at which each lane is free */
	int step, chord;	     /* the notes so far at that step */
	int lead_pitch, lead_key;
};

static void write_id(struct writer *writer, size_t id)
{
	static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

	fprintf(writer->text, "%c%c", digits[id / 36], digits[id % 36]);
}

static size_t define_sound(struct writer *writer, const struct tone *tone)
{
	for (size_t i = 0; i < writer->sound_count; i++)
		if (writer->sounds[i].instrument == tone->instrument &&
		    writer->sounds[i].pitch == tone->pitch &&
		    writer->sounds[i].length == tone->length)
			return i + 1;

	char *name = synth_name(tone);
	APPEND(writer->sounds, writer->sound_count, *tone);
	fputs("#WAV", writer->text);
	write_id(writer, writer->sound_count);
	fprintf(writer->text, " %s\n", name);
	free(name);
	return writer->sound_count;
}

/* The song starts in measure 001. */
static void write_object(struct writer *writer, int step, int channel,
			 size_t id)
{
	static const char rests[] = "000000000000000000000000000000";
	int slot = step % STEPS_PER_BAR;

	fprintf(writer->text, "#%03d%02X:%.*s", step / STEPS_PER_BAR + 1,
		channel, 2 * slot, rests);
	write_id(writer, id);
	fprintf(writer->text, "%.*s\n", 2 * (STEPS_PER_BAR - 1 - slot), rests);
}

/* The melody rises to the right, and turns back at the edges. */
static int follow_melody(struct writer *writer, int pitch)
{
	int interval = pitch - writer->lead_pitch;
	int move = COMPARE(interval, 0) * (abs(interval) > 2 ? 2 : 1);
	int key = writer->lead_key + move;

	if (key < 1 || key > writer->keys)
		key = writer->lead_key - move;
	writer->lead_pitch = pitch;
	return writer->lead_key = key;
}

static int wanted_key(struct writer *writer, const struct tone *tone)
{
	switch (tone->instrument) {
	case INSTRUMENT_LEAD:
		return follow_melody(writer, tone->pitch);
	case INSTRUMENT_KICK:
		return 1;
	case INSTRUMENT_SNARE:
		return writer->keys;
	default:
		/* Seven degrees to twelve semitones. */
		return tone->pitch * 7 / 12 % writer->keys + 1;
	}
}

/* The free key nearest to the one wanted, or -1. */
static int choose_lane(struct writer *writer, const struct tone *tone)
{
	if (tone->instrument == INSTRUMENT_SCRATCH ||
	    tone->instrument == INSTRUMENT_CRASH)
		return TURNTABLE;

	int wanted = wanted_key(writer, tone), best = -1;
	for (int key = 1; key <= writer->keys; key++)
		if (writer->free_from[key] <= tone->step &&
		    (best < 0 || abs(key - wanted) < abs(best - wanted)))
			best = key;
	return best;
}

static void write_tone(struct writer *writer, const struct tone *tone)
{
	const struct difficulty *difficulty = writer->difficulty;
	size_t id = define_sound(writer, tone);
	int lane = -1, end = tone->step;

	if (writer->step != tone->step)
		writer->chord = 0;
	writer->step = tone->step;
	if (writer->chord < difficulty->max_chord &&
	    difficulty->played[tone->instrument] >> (end % STEPS_PER_BAR) & 1)
		lane = choose_lane(writer, tone);
	if (lane < 0) {
		write_object(writer, tone->step, BACKGROUND, id);
		return;
	}

	int channel = writer->mode->lanes[lane].channel;
	if (tone->length >= LONG_STEPS) {
		channel += LONG_CHANNELS;
		end += tone->length - 2;
		write_object(writer, end, channel, id);
	}
	write_object(writer, tone->step, channel, id);
	writer->free_from[lane] = end + difficulty->rest;
	writer->chord++;
}

static void write_chart(FILE *text, const struct recipe *recipe)
{
	const struct mode *mode = &modes[recipe->mode];
	const struct difficulty *difficulty = recipe->difficulty;
	struct writer writer = { .text = text,
				 .difficulty = difficulty,
				 .mode = mode,
				 .keys = mode->lane_count - 1,
				 .lead_key = 3 };
	struct music music = compose();

	fprintf(text,
		"#TITLE Rising Edge\n#SUBTITLE [%s]\n#ARTIST vpad\n"
		"#GENRE INTERRUPT TRANCE\n#BPM %d\n#PLAYLEVEL %d\n"
		"#DIFFICULTY %d\n#RANK 3\n#TOTAL %d\n",
		difficulty->name, MUSIC_BPM, recipe->level, difficulty->number,
		difficulty->total);
	for (size_t i = 0; i < music.count; i++)
		write_tone(&writer, &music.tones[i]);
	free(music.tones);
	free(writer.sounds);
}

const char *builtin_path(size_t index)
{
	return index < ARRAY_LENGTH(recipes) ? recipes[index].path : NULL;
}

char *builtin_chart(const char *path, size_t *size)
{
	for (size_t i = 0; i < ARRAY_LENGTH(recipes); i++) {
		char *bytes = NULL;
		FILE *text;

		if (strcmp(path, recipes[i].path) != 0 ||
		    !(text = open_memstream(&bytes, size)))
			continue;
		write_chart(text, &recipes[i]);
		fclose(text);
		return bytes;
	}
	return NULL;
}
