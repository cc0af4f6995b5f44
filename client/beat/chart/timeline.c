/* Gives each object its time and position, and finds them again by time. */
#include "config.h"

#include <math.h>
#include <stdlib.h>

#include "beat/chart/notes.h"

#define NS_PER_MINUTE (60.0 * NS_PER_SECOND)
#define MAX_TIME (CHART_MAX_HOURS * 60 * NS_PER_MINUTE)
#define BEATS_PER_MEASURE 4
#define STOP_UNITS_PER_BEAT 48
/* Keeps positions finite whatever a chart asks for. */
#define MAX_FACTOR 1e12
/* Any faster is a trick that makes the lanes jump, not a tempo to read at. */
#define MAX_READABLE_BPM 1000

/* A point of the chart, and the pace from there on. */
struct walk {
	struct source *source;
	double beat, time, position;
	double bpm, scroll;
	unsigned measure;
	double measure_beat; /* where that measure starts */
};

static double measure_beats(const struct walk *walk)
{
	double length = walk->source->measure_lengths[walk->measure];

	return BEATS_PER_MEASURE * (length ? MIN(length, MAX_FACTOR) : 1);
}

static void walk_to_beat(struct walk *walk, double beat)
{
	walk->time += (beat - walk->beat) * NS_PER_MINUTE / walk->bpm;
	walk->position += (beat - walk->beat) * walk->scroll;
	walk->beat = beat;
}

static void walk_to_place(struct walk *walk, uint64_t place)
{
	struct chart *chart = walk->source->chart;

	while (walk->measure < place >> FRACTION_BITS) {
		walk->measure_beat += measure_beats(walk);
		walk->measure++;
		walk_to_beat(walk, walk->measure_beat);
		APPEND(chart->bars, chart->bar_count, walk->position);
	}
	walk_to_beat(walk, walk->measure_beat + measure_beats(walk) *
							(uint32_t)place /
							(1LL << FRACTION_BITS));
}

static int64_t time_of(const struct walk *walk)
{
	return (int64_t)(MIN(walk->time, MAX_TIME) + 0.5);
}

static void start_segment(const struct walk *walk, bool stopped)
{
	struct chart *chart = walk->source->chart;
	struct segment segment = {
		.time = time_of(walk),
		.position = walk->position,
		.speed = stopped ? 0 : walk->scroll * walk->bpm / NS_PER_MINUTE,
		.bpm = walk->bpm,
	};

	if (chart->segment_count &&
	    chart->segments[chart->segment_count - 1].time == segment.time)
		chart->segments[chart->segment_count - 1] = segment;
	else
		APPEND(chart->segments, chart->segment_count, segment);
}

/* An id that the chart does not define changes nothing. */
static void change_pace(struct walk *walk, unsigned channel, unsigned id)
{
	const struct source *source = walk->source;

	if (channel == CHANNEL_HEX_BPM) {
		walk->bpm = id;
	} else if (channel == CHANNEL_BPM && source->bpms[id]) {
		walk->bpm = MIN(source->bpms[id], MAX_FACTOR);
	} else if (channel == CHANNEL_SCROLL && source->has_scroll[id]) {
		walk->scroll =
			CLAMP(source->scrolls[id], -MAX_FACTOR, MAX_FACTOR);
	} else if (channel == CHANNEL_STOP) {
		start_segment(walk, true);
		walk->time += fabs(source->stops[id]) / STOP_UNITS_PER_BEAT *
			      NS_PER_MINUTE / walk->bpm;
	}
	start_segment(walk, false);
}

/* Whether a later line put another object on the same spot. */
static bool is_overlaid(const struct source *source, size_t index)
{
	const uint64_t *object = &source->objects[index];
	unsigned channel = object_channel(*object);
	bool slot = source->long_type == 2 && channel > CHANNEL_LONG &&
		    channel < CHANNEL_MINE;

	return index + 1 < source->object_count &&
	       object[0] >> ID_BITS == object[1] >> ID_BITS &&
	       channel != CHANNEL_BACKGROUND && !slot;
}

struct tempo {
	double bpm;
	size_t notes;
};

static int compare_tempos(const void *a, const void *b)
{
	return COMPARE(((const struct tempo *)a)->bpm,
		       ((const struct tempo *)b)->bpm);
}

/* The main BPM is the readable one at which the most notes fall. */
static void find_tempos(struct chart *chart)
{
	size_t count = chart->segment_count, segment = 0, most = 0;
	struct tempo *tempos = allocate(count, sizeof(*tempos));

	for (size_t i = 0; i < count; i++)
		tempos[i].bpm = chart->segments[i].bpm;
	for (size_t i = 0; i < chart->note_count; i++) {
		while (segment + 1 < count &&
		       chart->segments[segment + 1].time <=
			       chart->notes[i].time)
			segment++;
		tempos[segment].notes += note_is_playable(&chart->notes[i]);
	}
	sort(tempos, count, sizeof(*tempos), compare_tempos);
	chart->min_bpm = tempos[0].bpm;
	chart->max_bpm = tempos[count - 1].bpm;
	for (size_t i = 0; i < count; i++) {
		if (i && tempos[i].bpm == tempos[i - 1].bpm)
			tempos[i].notes += tempos[i - 1].notes;
		if (tempos[i].bpm > MAX_READABLE_BPM && chart->main_bpm)
			break;
		if (tempos[i].notes >= most) {
			most = tempos[i].notes;
			chart->main_bpm = tempos[i].bpm;
		}
	}
	free(tempos);
}

bool build_timeline(struct source *source, bool pms)
{
	struct chart *chart = source->chart;
	struct walk walk = { .source = source,
			     .bpm = MIN(source->bpm, MAX_FACTOR),
			     .scroll = 1 };
	struct note_builder notes;
	uint64_t place = 0;

	notes_begin(&notes, source, pms);
	start_segment(&walk, false);
	APPEND(chart->bars, chart->bar_count, 0);
	for (size_t i = 0; i < source->object_count; i++) {
		uint64_t object = source->objects[i];

		if (is_overlaid(source, i))
			continue;
		if (object_place(object) != place)
			walk_to_place(&walk, place = object_place(object));
		if (object_channel(object) >= CHANNEL_HEX_BPM)
			change_pace(&walk, object_channel(object),
				    object_id(object));
		else if (walk.time < MAX_TIME)
			notes_add(&notes, object, time_of(&walk),
				  walk.position);
		else
			return false;
	}
	notes_finish(&notes);
	find_tempos(chart);
	return true;
}

const struct segment *chart_segment_at(const struct chart *chart, int64_t time)
{
	size_t low = 0, high = chart->segment_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (chart->segments[middle].time <= time)
			low = middle;
		else
			high = middle;
	}
	return &chart->segments[low];
}

double chart_position_at(const struct chart *chart, int64_t time)
{
	const struct segment *segment = chart_segment_at(chart, time);

	/* The lead-in scrolls at the main tempo, whatever comes first. */
	if (time < 0)
		return (double)time * chart->main_bpm / NS_PER_MINUTE;
	return segment->position +
	       (double)(time - segment->time) * segment->speed;
}
