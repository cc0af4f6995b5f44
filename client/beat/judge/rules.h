/* Lunatic Rave 2's windows, gauges and grades. */
#pragma once

#include "beat/chart/chart.h"

enum grade {
	GRADE_PGREAT,
	GRADE_GREAT,
	GRADE_GOOD,
	GRADE_BAD,
	GRADE_POOR,
	GRADE_EMPTY_POOR, /* a press well before a note, which stays */
	GRADE_COUNT,
};

/* Scores store the numbers of these two: only add to their ends. */
enum gauge_kind {
	GAUGE_EASY,
	GAUGE_NORMAL,
	GAUGE_HARD,
	GAUGE_COUNT,
};

enum lamp {
	LAMP_NONE,
	LAMP_FAILED,
	LAMP_ASSIST,
	LAMP_EASY,
	LAMP_CLEAR,
	LAMP_HARD,
	LAMP_FULL_COMBO,
	LAMP_COUNT,
};

extern const char *const grade_names[GRADE_COUNT];
extern const char *const gauge_names[GAUGE_COUNT];
extern const char *const lamp_names[LAMP_COUNT];

/* How far from its note a press may be, inclusive, to earn the grade. */
int64_t grade_window(int rank, enum grade grade);

struct gauge_rules {
	/* In percent. Gains are multiples of TOTAL / notes, unless survival. */
	double changes[GRADE_COUNT];
	double start, floor, clear;
	bool survival; /* the song ends when the gauge is below `clear` */
	enum lamp lamp;
};

struct gauge {
	const struct gauge_rules *rules;
	double gain, damage; /* factors for this chart */
	double value;
};

void gauge_start(struct gauge *gauge, enum gauge_kind kind, double total,
		 int notes);
void gauge_judge(struct gauge *gauge, enum grade grade);
void gauge_add(struct gauge *gauge, double change);
bool gauge_is_clear(const struct gauge *gauge);

/* "AAA" to "F". */
const char *dj_level(int ex_score, int notes);
