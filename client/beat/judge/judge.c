#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/judge/judge.h"

static int64_t window(const struct judge *judge, enum grade grade)
{
	return grade_window(judge->chart->rank, grade);
}

static const struct note *note_at(const struct judge *judge, size_t index)
{
	return index < judge->chart->note_count ? &judge->chart->notes[index]
						: NULL;
}

static size_t playable_from(const struct judge *judge, size_t index)
{
	while (note_at(judge, index) &&
	       !note_is_playable(note_at(judge, index)))
		index = judge->following[index];
	return index;
}

static void sound(const struct judge *judge, uint16_t id, bool cut)
{
	if (judge->listener.sound)
		judge->listener.sound(judge->listener.data,
				      &(struct cue){ judge->time, id, cut });
}

/* Call before the gauge changes. */
static void extend_graph(struct judge *judge)
{
	int64_t step = judge_end(judge) / GAUGE_GRAPH_POINTS;

	while (judge->graph_length < GAUGE_GRAPH_POINTS &&
	       (judge->graph_length + 1) * step < judge->time)
		judge->gauge_graph[judge->graph_length++] =
			(uint8_t)judge->gauge.value;
}

static void gauge_changed(struct judge *judge)
{
	judge->score.gauge = judge->gauge.value;
	judge->failed =
		judge->gauge.rules->survival && !gauge_is_clear(&judge->gauge);
}

static void award(struct judge *judge, int lane, enum grade grade,
		  int64_t error)
{
	judge->latest = (struct judgement){ judge->time, grade, error, lane };
	judge->score.counts[grade]++;
	if (grade <= GRADE_GOOD) {
		judge->combo++;
		judge->score.max_combo =
			MAX(judge->score.max_combo, judge->combo);
		judge->lanes[lane].hit = judge->latest;
	} else if (grade != GRADE_EMPTY_POOR) {
		judge->combo = 0;
	}
	extend_graph(judge);
	gauge_judge(&judge->gauge, grade);
	gauge_changed(judge);
	if (judge->listener.judgement)
		judge->listener.judgement(judge->listener.data, &judge->latest);
}

/* Grades the lane's oldest note and moves on to its next. */
static void take_note(struct judge *judge, int index, enum grade grade,
		      int64_t error)
{
	struct judge_lane *lane = &judge->lanes[index];

	lane->holding = false;
	lane->next = playable_from(judge, judge->following[lane->next]);
	award(judge, index, grade, error);
}

static void record_error(struct judge *judge, enum grade grade, int64_t error)
{
	int64_t bin =
		(error + HISTOGRAM_BINS * HISTOGRAM_BIN / 2) / HISTOGRAM_BIN;

	if (grade != GRADE_PGREAT)
		++*(error < 0 ? &judge->score.fast : &judge->score.slow);
	if (grade > GRADE_GOOD)
		return;
	judge->histogram[CLAMP(bin, 0, HISTOGRAM_BINS - 1)]++;
	judge->error_sum += error;
	judge->error_count++;
}

static void hit(struct judge *judge, int index, const struct note *note)
{
	struct judge_lane *lane = &judge->lanes[index];
	int64_t error = judge->time - note->time;
	enum grade grade = GRADE_PGREAT;

	while (llabs(error) > window(judge, grade))
		grade++;
	lane->sound = note->sound;
	record_error(judge, grade, error);
	if (note->kind != NOTE_LONG || grade == GRADE_BAD ||
	    note->end <= judge->time) {
		take_note(judge, index, grade, error);
		return;
	}
	lane->holding = true;
	lane->head = (struct judgement){ judge->time, grade, error, index };
	lane->hit = lane->head;
}

static void press(struct judge *judge, int index)
{
	struct judge_lane *lane = &judge->lanes[index];
	const struct note *note = note_at(judge, lane->next);
	int64_t early = note ? note->time - judge->time : NEVER;

	lane->down = true;
	/* A terminal repeats a key that is held. */
	if (lane->holding)
		return;
	if (note && early <= window(judge, GRADE_BAD))
		hit(judge, index, note);
	else if (early <= window(judge, GRADE_EMPTY_POOR))
		award(judge, index, GRADE_EMPTY_POOR, -early);
	if (lane->sound != MINE_SOUND)
		sound(judge, lane->sound, false);
}

static void release(struct judge *judge, int index)
{
	struct judge_lane *lane = &judge->lanes[index];

	lane->down = false;
	lane->released = judge->time;
	if (!lane->holding || judge->replay->auto_hold)
		return;

	const struct note *note = &judge->chart->notes[lane->next];
	if (note->end - judge->time <= window(judge, GRADE_GOOD)) {
		take_note(judge, index, lane->head.grade, lane->head.error);
		return;
	}
	sound(judge, note->sound, true);
	take_note(judge, index, GRADE_BAD, judge->time - note->end);
}

/* When the lane's oldest note is judged if the player does nothing. */
static int64_t note_deadline(const struct judge *judge,
			     const struct judge_lane *lane)
{
	const struct note *note = note_at(judge, lane->next);

	if (!note)
		return NEVER;
	if (lane->holding)
		return note->end;
	return note->time + 1 +
	       window(judge, note->kind == NOTE_LONG ? GRADE_GOOD : GRADE_BAD);
}

static int64_t lane_deadline(const struct judge *judge, int index)
{
	const struct judge_lane *lane = &judge->lanes[index];
	const struct note *passing = note_at(judge, lane->passing);
	int64_t deadline = note_deadline(judge, lane);

	return passing ? MIN(passing->time, deadline) : deadline;
}

static void pass_note(struct judge *judge, struct judge_lane *lane,
		      const struct note *note)
{
	lane->passing = judge->following[lane->passing];
	if (note->kind != NOTE_MINE) {
		lane->sound = note->sound;
	} else if (lane->down) {
		sound(judge, MINE_SOUND, false);
		extend_graph(judge);
		gauge_add(&judge->gauge, -note->damage);
		gauge_changed(judge);
	}
}

static void meet_deadline(struct judge *judge, int index)
{
	struct judge_lane *lane = &judge->lanes[index];
	const struct note *passing = note_at(judge, lane->passing);

	if (passing && passing->time <= judge->time)
		pass_note(judge, lane, passing);
	else if (lane->holding)
		take_note(judge, index, lane->head.grade, lane->head.error);
	else
		take_note(judge, index, GRADE_POOR, 0);
}

/* Across the lanes in order of time, since the gauge has a floor and a top. */
static void meet_deadlines(struct judge *judge, int64_t time)
{
	while (!judge->failed) {
		int64_t soonest = NEVER;
		int lane = 0;

		for (int i = 0; i < judge->chart->mode->lane_count; i++) {
			int64_t deadline = lane_deadline(judge, i);

			if (deadline < soonest) {
				soonest = deadline;
				lane = i;
			}
		}
		judge->time = MAX(judge->time, MIN(soonest, time));
		if (soonest > time)
			return;
		meet_deadline(judge, lane);
	}
}

static void judge_next_stroke(struct judge *judge)
{
	struct stroke stroke = judge->replay->strokes[judge->strokes_done++];

	meet_deadlines(judge, stroke.time);
	if (judge->failed)
		return;
	if (stroke.down)
		press(judge, stroke.lane);
	else
		release(judge, stroke.lane);
}

void judge_advance(struct judge *judge, int64_t time)
{
	const struct replay *replay = judge->replay;

	time = MIN(time, replay->given_up);
	while (judge->strokes_done < replay->stroke_count &&
	       replay->strokes[judge->strokes_done].time <= time)
		judge_next_stroke(judge);
	meet_deadlines(judge, time);
}

/* Chains each lane's notes, but for lanes that the game plays. */
static void link_notes(struct judge *judge)
{
	const struct chart *chart = judge->chart;

	for (int i = 0; i < MAX_LANES; i++)
		judge->lanes[i] = (struct judge_lane){
			.next = chart->note_count,
			.passing = chart->note_count,
			.released = LONG_AGO,
			.hit.time = LONG_AGO,
		};
	for (size_t i = chart->note_count; i--;) {
		const struct note *note = &chart->notes[i];
		struct judge_lane *lane = &judge->lanes[note->lane];

		if (replay_plays_lane(judge->replay, chart->mode, note->lane))
			continue;
		judge->following[i] = lane->passing;
		lane->passing = i;
		if (note->kind != NOTE_MINE)
			lane->sound = note->sound;
		if (note_is_playable(note)) {
			lane->next = i;
			judge->score.notes++;
		}
	}
}

void judge_start(struct judge *judge, const struct chart *chart,
		 struct replay *replay)
{
	*judge = (struct judge){
		.chart = chart,
		.replay = replay,
		.following = allocate(chart->note_count, sizeof(uint32_t)),
		.time = LONG_AGO,
		.latest.time = LONG_AGO,
	};
	link_notes(judge);
	gauge_start(&judge->gauge, replay->gauge, chart->total,
		    judge->score.notes);
	gauge_changed(judge);
}

void judge_free(struct judge *judge)
{
	free(judge->following);
	judge->following = NULL;
}

/* Judges again from the start, in silence but for the stroke at `late`. */
static void judge_again(struct judge *judge, size_t late)
{
	struct judge_listener listener = judge->listener;
	int64_t time = judge->time;

	judge_free(judge);
	judge_start(judge, judge->chart, judge->replay);
	while (judge->strokes_done < late)
		judge_next_stroke(judge);
	meet_deadlines(judge, judge->replay->strokes[late].time);
	judge->listener = listener;
	judge_next_stroke(judge);
	judge->listener = (struct judge_listener){ 0 };
	judge_advance(judge, time);
	judge->listener = listener;
}

void judge_stroke(struct judge *judge, struct stroke stroke)
{
	struct replay *replay = judge->replay;
	size_t index = replay->stroke_count;

	if (stroke.time > replay->given_up)
		return;
	APPEND(replay->strokes, replay->stroke_count, stroke);
	for (; index && replay->strokes[index - 1].time > stroke.time; index--)
		replay->strokes[index] = replay->strokes[index - 1];
	replay->strokes[index] = stroke;
	if (stroke.time < judge->time)
		judge_again(judge, index);
	else
		judge_advance(judge, stroke.time);
}

int64_t judge_end(const struct judge *judge)
{
	return judge->chart->length + window(judge, GRADE_BAD) + 1;
}

static enum lamp final_lamp(const struct judge *judge)
{
	const struct score *score = &judge->score;

	if (judge->failed || score_judged(score) < score->notes)
		return LAMP_FAILED;
	if (score->max_combo == score->notes && !score->assisted)
		return LAMP_FULL_COMBO;
	if (!gauge_is_clear(&judge->gauge))
		return LAMP_FAILED;
	return score->assisted ? LAMP_ASSIST : judge->gauge.rules->lamp;
}

void judge_finish(struct judge *judge)
{
	judge_advance(judge, NEVER - 1);
	extend_graph(judge);
	judge->score.assisted = replay_is_assisted(judge->replay);
	judge->score.lamp = final_lamp(judge);
}

int score_ex(const struct score *score)
{
	return 2 * score->counts[GRADE_PGREAT] + score->counts[GRADE_GREAT];
}

int score_judged(const struct score *score)
{
	int judged = 0;

	for (enum grade grade = 0; grade <= GRADE_POOR; grade++)
		judged += score->counts[grade];
	return judged;
}

int score_misses(const struct score *score)
{
	return score->counts[GRADE_BAD] + score->counts[GRADE_POOR] +
	       score->counts[GRADE_EMPTY_POOR];
}
