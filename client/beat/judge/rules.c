#include "config.h"

#include <math.h>

#include "beat/judge/rules.h"

const char *const grade_names[GRADE_COUNT] = {
	"PGREAT", "GREAT", "GOOD", "BAD", "POOR", "EMPTY POOR",
};

const char *const gauge_names[GAUGE_COUNT] = { "easy", "normal", "hard" };

const char *const lamp_names[LAMP_COUNT] = {
	"NO PLAY", "FAILED",	 "ASSIST CLEAR", "EASY CLEAR",
	"CLEAR",   "HARD CLEAR", "FULL COMBO",
};

/* By #RANK. No press earns POOR: it is what a note gets after BAD's window. */
static const int windows_ms[][GRADE_COUNT] = {
	{ 8, 24, 40, 200, 200, 1000 },	 { 15, 30, 60, 200, 200, 1000 },
	{ 18, 40, 100, 200, 200, 1000 }, { 21, 60, 120, 200, 200, 1000 },
	{ 18, 40, 100, 200, 200, 1000 },
};

/* clang-format off */
static const struct gauge_rules gauges[GAUGE_COUNT] = {
	{ { 1.2, 1.2, 0.6, -3.2, -4.8, -1.6 },  20, 2, 80, false, LAMP_EASY },
	{ { 1,   1,   0.5, -4,   -6,   -2   },  20, 2, 80, false, LAMP_CLEAR },
	{ { 0.1, 0.1, 0.05, -6,  -10,  -2   }, 100, 0,  2, true,  LAMP_HARD },
};
/* clang-format on */

/* A survival gauge that is this low takes less damage. */
#define MERCY_BELOW 32
#define MERCY_FACTOR 0.6
/* So that gains which add up to the border exactly do reach it. */
#define ROUNDING 1e-9

/* A survival gauge takes more damage in short charts: linear between these. */
static const struct {
	int notes;
	double damage;
} shortness[] = { { 60, 5 }, { 125, 4 }, { 250, 3 }, { 500, 2 }, { 1000, 1 } };

int64_t grade_window(int rank, enum grade grade)
{
	return windows_ms[rank][grade] * NS_PER_MS;
}

static double default_total(int notes)
{
	return 160 + 0.16 * (notes + CLAMP(notes - 400, 0, 200));
}

static double survival_damage(double total, int notes)
{
	double for_total = 10 / fmax(1, floor((total - 80) / 16));
	size_t i = 1;

	while (i + 1 < ARRAY_LENGTH(shortness) && notes > shortness[i].notes)
		i++;

	double along = (double)(notes - shortness[i - 1].notes) /
		       (shortness[i].notes - shortness[i - 1].notes);
	double step = shortness[i].damage - shortness[i - 1].damage;
	return fmax(for_total,
		    shortness[i - 1].damage + step * CLAMP(along, 0, 1));
}

void gauge_start(struct gauge *gauge, enum gauge_kind kind, double total,
		 int notes)
{
	const struct gauge_rules *rules = &gauges[kind];

	if (total <= 0)
		total = default_total(notes);
	*gauge = (struct gauge){
		.rules = rules,
		.gain = rules->survival ? 1 : total / MAX(notes, 1),
		.damage = rules->survival ? survival_damage(total, notes) : 1,
		.value = rules->start,
	};
}

void gauge_add(struct gauge *gauge, double change)
{
	gauge->value = CLAMP(gauge->value + change, gauge->rules->floor, 100);
	if (gauge->rules->survival && !gauge_is_clear(gauge))
		gauge->value = 0;
}

void gauge_judge(struct gauge *gauge, enum grade grade)
{
	double change = gauge->rules->changes[grade];

	if (change < 0 && gauge->rules->survival && gauge->value < MERCY_BELOW)
		change *= MERCY_FACTOR;
	gauge_add(gauge, change * (change > 0 ? gauge->gain : gauge->damage));
}

bool gauge_is_clear(const struct gauge *gauge)
{
	return gauge->value >= gauge->rules->clear - ROUNDING;
}

const char *dj_level(int ex_score, int notes)
{
	static const char *const by_ninths[] = { "F", "F", "E",	 "D",	"C",
						 "B", "A", "AA", "AAA", "AAA" };
	int64_t ninths = notes > 0 ? 9LL * ex_score / (2LL * notes) : 0;

	return by_ninths[CLAMP(ninths, 0, 9)];
}
