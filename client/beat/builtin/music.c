/* Scores are kept by a chart's hash: to change a note here is to lose them. */
#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/builtin/music.h"

/*
 * A bar of accompaniment, a character to a step. For pluck and bass a digit is
 * a tone of the chord, counted up from its root.
 */
struct groove {
	const char *parts[INSTRUMENT_COUNT];
};

#define GROOVE(name, ...) static const struct groove name = { { __VA_ARGS__ } }
#define PART(instrument) [INSTRUMENT_##instrument]

/* clang-format off */
GROOVE(intro,
	PART(PLUCK)    = "0.2.3.2.4.2.3.2.",
	PART(HAT)      = "x...x...x...x...");
GROOVE(pickup,
	PART(PLUCK)    = "0.2.3.2.4.3.5.4.",
	PART(KICK)     = "x...x...x...x...",
	PART(SNARE)    = "........x.x.xxxx",
	PART(HAT)      = "x.x.x.x.x.x.x.x.");
GROOVE(verse,
	PART(PLUCK)    = "..2...3...2...4.",
	PART(BASS)     = "0..0..0.0.0..03.",
	PART(KICK)     = "x.....x.x.......",
	PART(SNARE)    = "....x.......x...",
	PART(HAT)      = "x.x.x.x.x.x.x.xx");
GROOVE(turn,
	PART(PLUCK)    = "..2...3.........",
	PART(BASS)     = "0..0..0.0.......",
	PART(KICK)     = "x.....x.x.......",
	PART(SNARE)    = "....x.......x...",
	PART(SCRATCH)  = "........x.x.x.x.",
	PART(HAT)      = "x.x.x.x.........");
GROOVE(climb,
	PART(PLUCK)    = "0123012301230123",
	PART(BASS)     = "0.0.0.0.0.0.0.0.",
	PART(KICK)     = "x...x...x...x...",
	PART(HAT)      = "..x...x...x...x.");
GROOVE(roll,
	PART(BASS)     = "0.0.0.0.0.......",
	PART(KICK)     = "x...x...x.......",
	PART(SNARE)    = "x.x.x.x.xxxxxxxx");
GROOVE(chorus,
	PART(PLUCK)    = "0.2134.21.324.32",
	PART(BASS)     = "0.3.0.3.0.3.0.33",
	PART(KICK)     = "x...x...x...x...",
	PART(SNARE)    = "....x.......x...",
	PART(HAT)      = "xx.xxx.xxx.xxx.x",
	PART(OPEN_HAT) = "..x...x...x...x.");
GROOVE(fill,
	PART(PLUCK)    = "0.213432........",
	PART(BASS)     = "0.3.0.3.0.3.0.3.",
	PART(KICK)     = "x...x...x...x...",
	PART(SNARE)    = "....x.......x.xx",
	PART(SCRATCH)  = "....x.x.x.......",
	PART(OPEN_HAT) = "..x...x...x.....");
GROOVE(last,
	PART(PLUCK)    = "0...............",
	PART(BASS)     = "0...............",
	PART(KICK)     = "x...............");

/* A melody is pitch:steps, with r for a rest. A '!' chord opens with a crash. */
static const struct bar {
	const char *chord;
	const struct groove *groove;
	const char *melody;
} bars[] = {
	{ "F",   &intro,  "" },
	{ "G",   &intro,  "" },
	{ "Am",  &intro,  "E5:8 C5:8" },
	{ "E",   &pickup, "B4:8 G#4:8" },

	{ "Am!", &verse,  "A4:3 C5:3 E5:2 D5:2 C5:2 D5:2 E5:2" },
	{ "F",   &verse,  "C5:3 A4:3 F4:2 A4:6 r:2" },
	{ "C",   &verse,  "G4:3 C5:3 E5:2 G5:2 E5:2 D5:2 C5:2" },
	{ "G",   &verse,  "D5:3 B4:3 G4:2 B4:4 D5:4" },
	{ "Am!", &verse,  "A4:3 C5:3 E5:2 D5:2 C5:2 D5:2 E5:2" },
	{ "F",   &verse,  "F5:3 E5:3 C5:2 A4:4 C5:2 D5:2" },
	{ "G",   &verse,  "D5:3 G5:3 D5:2 B4:2 C5:2 D5:2 B4:2" },
	{ "Am",  &turn,   "A4:8 r:8" },

	{ "Dm!", &climb,  "F4:2 A4:2 D5:4 F4:2 A4:2 D5:2 E5:2" },
	{ "Em",  &climb,  "G4:2 B4:2 E5:4 G4:2 B4:2 E5:2 G5:2" },
	{ "F!",  &climb,  "A4:2 C5:2 F5:4 C5:2 F5:2 A5:4" },
	{ "E",   &roll,   "G#5:8 r:2 E5:2 G#5:2 B5:2" },

	{ "F!",  &chorus, "A5:3 G5:3 A5:2 C6:4 A5:2 G5:2" },
	{ "G",   &chorus, "G5:3 D5:3 G5:2 B5:4 A5:2 G5:2" },
	{ "Em",  &chorus, "G5:3 E5:3 G5:2 B5:2 C6:2 B5:2 G5:2" },
	{ "Am",  &chorus, "A5:8 r:2 E5:2 G5:2 A5:2" },
	{ "Dm!", &chorus, "F5:3 E5:3 D5:2 A5:4 F5:2 E5:2" },
	{ "G",   &chorus, "D5:3 E5:3 F5:2 G5:4 F5:2 D5:2" },
	{ "C",   &chorus, "E5:3 G5:3 C6:2 B5:2 G5:2 E5:2 D5:2" },
	{ "E",   &fill,   "E5:4 r:6 E5:2 G#5:2 B5:2" },

	{ "F!",  &chorus, "A5:3 G5:3 A5:2 C6:4 A5:2 G5:2" },
	{ "G",   &chorus, "G5:3 D5:3 G5:2 B5:4 A5:2 G5:2" },
	{ "Em",  &chorus, "G5:3 E5:3 G5:2 B5:2 C6:2 B5:2 G5:2" },
	{ "Am",  &chorus, "A5:8 r:2 E5:2 G5:2 A5:2" },
	{ "Dm!", &chorus, "F5:3 A5:3 D6:2 C6:4 A5:2 F5:2" },
	{ "E",   &chorus, "E5:3 G#5:3 B5:2 D6:2 C6:2 B5:2 G#5:2" },
	{ "F!",  &chorus, "A5:8 C6:4 A5:4" },
	{ "G",   &fill,   "B5:4 r:6 G5:2 B5:2 D6:2" },

	{ "A!",  &last,   "A5:16" },
};
/* clang-format on */

#define OCTAVE 12
/* The lowest root of each part. */
#define BASS_FLOOR 33
#define PAD_FLOOR 55
#define PLUCK_FLOOR 52

static int semitone_of(const char *name)
{
	static const int letters[] = { 9, 11, 0, 2, 4, 5, 7 };

	return letters[name[0] - 'A'] + (name[1] == '#');
}

static int at_or_above(int floor, int pitch)
{
	return floor + ((pitch - floor) % OCTAVE + OCTAVE) % OCTAVE;
}

static int chord_tone(const char *chord, int floor, int degree)
{
	const int intervals[] = { 0, strchr(chord, 'm') ? 3 : 4, 7 };

	return at_or_above(floor, semitone_of(chord)) + intervals[degree % 3] +
	       OCTAVE * (degree / 3);
}

static void add(struct music *music, struct tone tone)
{
	APPEND(music->tones, music->count, tone);
}

static void add_melody(struct music *music, int step, const char *text)
{
	while (*text) {
		const char *colon = strchr(text, ':');
		char *end;
		int length = (int)strtol(colon + 1, &end, 10);

		if (*text != 'r')
			add(music, (struct tone){ step, INSTRUMENT_LEAD,
						  semitone_of(text) +
							  OCTAVE * (colon[-1] -
								    '0' + 1),
						  length });
		step += length;
		text = end + (*end == ' ');
	}
}

static void add_part(struct music *music, int start, const struct bar *bar,
		     enum instrument instrument)
{
	const char *part = bar->groove->parts[instrument];
	int floor = instrument == INSTRUMENT_BASS ? BASS_FLOOR : PLUCK_FLOOR;

	for (int step = 0; part && step < STEPS_PER_BAR; step++) {
		int pitch = 0;

		if (part[step] == '.')
			continue;
		if (part[step] != 'x')
			pitch = chord_tone(bar->chord, floor, part[step] - '0');
		/* A record goes forth on the beat and back after it. */
		if (instrument == INSTRUMENT_SCRATCH)
			pitch = step % 4 ? 50 : 57;
		add(music, (struct tone){ start + step, instrument, pitch, 1 });
	}
}

static void add_bar(struct music *music, int start, const struct bar *bar)
{
	add_melody(music, start, bar->melody);
	for (enum instrument part = 0; part < INSTRUMENT_COUNT; part++)
		add_part(music, start, bar, part);
	if (strchr(bar->chord, '!'))
		add(music, (struct tone){ start, INSTRUMENT_CRASH, 0, 1 });
	/* Within one octave, so that the voices move little between chords. */
	for (int degree = 0; degree < 3; degree++)
		add(music, (struct tone){ start, INSTRUMENT_PAD,
					  at_or_above(PAD_FLOOR,
						      chord_tone(bar->chord, 0,
								 degree)),
					  STEPS_PER_BAR });
}

static int compare_tones(const void *left, const void *right)
{
	const struct tone *a = left, *b = right;

	if (a->step != b->step)
		return a->step - b->step;
	if (a->instrument != b->instrument)
		return COMPARE(a->instrument, b->instrument);
	return a->pitch - b->pitch;
}

struct music compose(void)
{
	struct music music = { 0 };

	for (int i = 0; i < (int)ARRAY_LENGTH(bars); i++)
		add_bar(&music, i * STEPS_PER_BAR, &bars[i]);
	sort(music.tones, music.count, sizeof(*music.tones), compare_tones);
	return music;
}
