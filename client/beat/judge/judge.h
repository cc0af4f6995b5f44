/*
 * Judges strokes against a chart. It has no clock and does no I/O: its state
 * follows from the strokes and their times alone, however often it is advanced.
 */
#pragma once

#include "beat/judge/replay.h"

#define GAUGE_GRAPH_POINTS 240
#define HISTOGRAM_BIN (4 * NS_PER_MS)
#define HISTOGRAM_BINS 61 /* the middle one is on time */

/* Earlier than any song. */
#define LONG_AGO (INT64_MIN / 2)

struct score {
	int notes;
	int counts[GRADE_COUNT];
	int max_combo;
	int fast, slow; /* GREAT, GOOD and BAD presses */
	double gauge;
	enum lamp lamp; /* once the song is over */
	bool assisted;
};

struct judgement {
	int64_t time;
	enum grade grade;
	int64_t error; /* of the press; positive is late */
	int lane;
};

struct judge_lane {
	/* Indices into the chart's notes; its note_count when there is none. */
	size_t next;	/* the oldest playable note that is not judged */
	size_t passing; /* the first note of any kind not yet at the line */

	bool holding; /* `next` is a long note whose head was hit */
	struct judgement head;
	uint16_t sound;

	bool down;
	int64_t released;
	struct judgement hit; /* the latest that kept the combo */
};

struct judge_listener {
	void (*sound)(void *data, const struct cue *cue);
	void (*judgement)(void *data, const struct judgement *judgement);
	void *data;
};

struct judge {
	const struct chart *chart;
	struct replay *replay;
	struct judge_listener listener; /* its functions may be NULL */
	uint32_t *following;		/* the next note of each note's lane */

	int64_t time;
	size_t strokes_done;
	struct judge_lane lanes[MAX_LANES];
	struct gauge gauge;
	bool failed; /* a survival gauge ran out; nothing more is judged */
	int combo;
	struct score score;
	struct judgement latest;

	uint8_t gauge_graph[GAUGE_GRAPH_POINTS]; /* over the chart's length */
	int graph_length;
	int histogram[HISTOGRAM_BINS];
	int64_t error_sum;
	int error_count;
};

/* The chart must be arranged for the replay, and both must outlive this. */
void judge_start(struct judge *judge, const struct chart *chart,
		 struct replay *replay);
void judge_free(struct judge *judge);

/* Judges all up to that time: the replay's strokes, misses and mines. */
void judge_advance(struct judge *judge, int64_t time);

/*
 * Adds a stroke to the replay and judges it. One that arrives after its time
 * has been passed counts exactly as if it had not been late.
 */
void judge_stroke(struct judge *judge, struct stroke stroke);

/* Judges the rest of the replay and sets the lamp. */
void judge_finish(struct judge *judge);

/* The time after which no note is left to judge. */
int64_t judge_end(const struct judge *judge);

int score_ex(const struct score *score);

/* The notes that have had their grade. */
int score_judged(const struct score *score);

/* BADs and both kinds of POOR. */
int score_misses(const struct score *score);
