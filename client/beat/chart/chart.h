/*
 * A BMS chart, parsed and timed. No I/O happens here.
 *
 * Times are nanoseconds from the start of measure 000. Positions are how far
 * the lanes have scrolled, in beats at a scroll factor of 1.
 */
#pragma once

#include "beat/chart/mode.h"
#include "beat/support.h"

#define CHART_MAX_BYTES (64 << 20)
#define CHART_MAX_OBJECTS 4000000
#define CHART_MAX_HOURS 1000
#define CHART_MAX_NESTING 256

/* Two digits of base 62. */
#define SOUND_COUNT (62 * 62)
#define MINE_SOUND 0
#define DIFFICULTY_COUNT 6

enum note_kind {
	NOTE_PLAIN,
	NOTE_LONG,
	NOTE_MINE,
	NOTE_INVISIBLE,
};

struct note {
	int64_t time, end; /* equal unless the note is long */
	double position, end_position;
	uint16_t sound;
	uint16_t damage; /* a mine's, in percent of the gauge */
	uint8_t kind;
	uint8_t lane;
	uint8_t channel; /* 0x11 to 0x29, as written */
};

/* A sound that starts, or is cut, at a set time. */
struct cue {
	int64_t time;
	uint16_t sound;
	bool cut;
};

/* A stretch of steady scrolling. */
struct segment {
	int64_t time;
	double position;
	double speed; /* position per nanosecond; 0 during a stop */
	double bpm;
};

/* What each #RANDOM and #SWITCH drew, in order. */
struct draws {
	uint32_t *values;
	size_t count;
};

struct chart {
	/* Printable UTF-8, never NULL. */
	char *title, *subtitle, *artist, *subartist, *genre;
	int level;
	int difficulty; /* 1 beginner to 5 insane, or 0 */
	int rank;	/* 0, the strictest windows, to 4 */
	double total;	/* 0 if the chart gives none */
	double volume;	/* 1 is as recorded */
	double main_bpm, min_bpm, max_bpm;
	const struct mode *mode;

	/* Each by time. */
	struct note *notes;
	struct cue *background;
	struct segment *segments;
	double *bars; /* where each measure starts */
	size_t note_count, background_count, segment_count, bar_count;

	int playable_count, long_count, mine_count;
	int64_t length; /* until the last playable note ends */

	/* File names by id, for the sounds in use; else NULL. */
	char *sounds[SOUND_COUNT];
	struct draws draws;
	struct problem warning; /* the first thing that had to be skipped */
};

struct chart_request {
	bool pms; /* the file is a .pms */
	/* Draws are these, then from `random`, or 1 if that is NULL. */
	struct draws draws;
	unsigned short *random;
};

/* Returns NULL and a problem if this is no chart, or one with no notes. */
struct chart *chart_parse(const char *bytes, size_t size,
			  const struct chart_request *request,
			  struct problem *problem);
void chart_free(struct chart *chart);

const struct segment *chart_segment_at(const struct chart *chart, int64_t time);
double chart_position_at(const struct chart *chart, int64_t time);

static inline bool note_is_playable(const struct note *note)
{
	return note->kind == NOTE_PLAIN || note->kind == NOTE_LONG;
}
