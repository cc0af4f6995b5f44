/*
 * A chart on its way from text to notes:
 *
 *   encoding.c -> lines.c (branches.c) -> objects.c -> timeline.c (notes.c)
 */
#pragma once

#include "beat/chart/chart.h"

#define MEASURE_COUNT 1000

/*
 * An object is one integer, so that sorting puts it in playing order:
 * measure (10 bits), fraction of the measure (32), channel (8), id (12).
 */
#define ID_BITS 12
#define CHANNEL_BITS 8
#define FRACTION_BITS 32

/* At one place, objects take effect in this order. */
enum channel {
	CHANNEL_BACKGROUND = 0x01,
	/* Add 0x01 to 0x09 for a lane of side 1, or 0x11 to 0x19 for side 2. */
	CHANNEL_PLAIN = 0x10,
	CHANNEL_INVISIBLE = 0x30,
	CHANNEL_LONG = 0x50,
	CHANNEL_SLOT_END = 0x70, /* of a slot of #LNTYPE 2 */
	CHANNEL_MINE = 0xd0,
	CHANNEL_HEX_BPM = 0xf0,
	CHANNEL_BPM,
	CHANNEL_STOP,
	CHANNEL_SCROLL,
};

static inline unsigned object_id(uint64_t object)
{
	return object & ((1 << ID_BITS) - 1);
}

static inline unsigned object_channel(uint64_t object)
{
	return (object >> ID_BITS) & ((1 << CHANNEL_BITS) - 1);
}

static inline uint64_t object_place(uint64_t object)
{
	return object >> (ID_BITS + CHANNEL_BITS);
}

/* The lane of any kind of note, as its plain channel: 0x11 to 0x29. */
static inline unsigned plain_channel(unsigned channel)
{
	return CHANNEL_PLAIN + (channel - CHANNEL_PLAIN) % 0x20;
}

struct source {
	struct chart *chart;
	unsigned line; /* being read, for messages */

	double bpm;
	int base;
	int long_type;

	/* By id. */
	const char *sounds[SOUND_COUNT];
	double bpms[SOUND_COUNT], stops[SOUND_COUNT], scrolls[SOUND_COUNT];
	bool has_scroll[SOUND_COUNT], ends_long[SOUND_COUNT];

	double measure_lengths[MEASURE_COUNT + 1]; /* 0 if not given */
	uint64_t *objects;
	size_t object_count;
	uint64_t used_channels; /* a bit for each plain channel with objects */
};

/* Returns UTF-8 with a NUL after it. `exact` is false if bytes were lost. */
char *decode_chart(const char *bytes, size_t *size, bool *exact);

/* Fills the source from text, which it cuts up and points into. */
bool read_lines(struct source *source, char *text, size_t size,
		const struct chart_request *request, struct problem *problem);

/* The value of two digits in the source's base, or -1. */
int read_id(const struct source *source, const char *text);

/* Adds the objects of one #mmmCC line. False if there are too many. */
bool read_objects(struct source *source, unsigned measure, const char *channel,
		  char *data);
void sort_objects(struct source *source);

/* Sets the chart's warning, unless it has one. */
void warn_of_line(struct source *source, const char *what);

/* Fills the chart from sorted objects. False if it lasts too long. */
bool build_timeline(struct source *source, bool pms);
