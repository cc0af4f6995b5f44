/* Any bytes give a message or a chart that is in order and can be judged. */
#include "config.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "beat/judge/judge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_chart(const struct chart *chart)
{
	for (const char *c = chart->title; *c; c++)
		assert((unsigned char)*c >= ' ');
	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];

		assert(note->time >= (i ? note[-1].time : 0));
		assert(note->end >= note->time);
		assert(note->lane < chart->mode->lane_count);
		assert(isfinite(note->position) &&
		       isfinite(note->end_position));
		assert(isfinite(chart_position_at(chart, note->time)));
	}
	for (size_t i = 1; i < chart->background_count; i++)
		assert(chart->background[i].time >=
		       chart->background[i - 1].time);
	assert(chart->main_bpm > 0);
}

static void autoplay(struct chart *chart, unsigned short random[3])
{
	struct replay replay = { .arrangement = ARRANGEMENT_RANDOM,
				 .given_up = NEVER };
	struct judge judge;

	replay_choose_lanes(&replay, chart->mode, random);
	replay_arrange(&replay, chart);
	replay_autoplay(&replay, chart);
	judge_start(&judge, chart, &replay);
	judge_finish(&judge);
	assert(score_judged(&judge.score) == chart->playable_count);
	assert(judge.gauge.value >= 0 && judge.gauge.value <= 100);
	judge_free(&judge);
	replay_clear(&replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	unsigned short random[3] = { 0, 0, size * 7919 };
	struct chart_request request = { .pms = size % 5 == 0,
					 .random = random };
	struct problem problem = { 0 };
	struct chart *chart =
		chart_parse((const char *)data, size, &request, &problem);

	assert(!chart != !*problem.text);
	if (chart) {
		check_chart(chart);
		autoplay(chart, random);
	}
	chart_free(chart);
	return 0;
}
