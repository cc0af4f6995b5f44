#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/chart/notes.h"

#define CHANNEL_BIT(channel) (UINT64_C(1) << (channel))
#define SIDE_TWO (UINT64_C(0x37e) << 0x20)
#define SIXTH_AND_SEVENTH_KEYS                                                 \
	(CHANNEL_BIT(0x18) | CHANNEL_BIT(0x19) | CHANNEL_BIT(0x28) |           \
	 CHANNEL_BIT(0x29))

/* A long note that never ended. */
#define NOTE_DROPPED UINT8_MAX

static enum mode_id mode_of(uint64_t channels, bool pms)
{
	if (pms)
		return MODE_9K;
	if (channels & SIXTH_AND_SEVENTH_KEYS)
		return channels & SIDE_TWO ? MODE_14K : MODE_7K;
	return channels & SIDE_TWO ? MODE_10K : MODE_5K;
}

void notes_begin(struct note_builder *builder, struct source *source, bool pms)
{
	struct chart *chart = source->chart;

	*builder = (struct note_builder){ .source = source };
	chart->mode = &modes[mode_of(source->used_channels, pms)];
	memset(builder->lane_of, -1, sizeof(builder->lane_of));
	for (int lane = 0; lane < chart->mode->lane_count; lane++)
		builder->lane_of[chart->mode->lanes[lane].channel] = lane;

	/* The rarer form of .pms has all nine keys on side 1. */
	if (pms && !(source->used_channels & SIDE_TWO)) {
		builder->lane_of[0x18] = 5;
		builder->lane_of[0x19] = 6;
		builder->lane_of[0x16] = 7;
		builder->lane_of[0x17] = 8;
	}
	/* Room for all, so that pointers to notes stay good. */
	chart->notes =
		reallocate(NULL, source->object_count, sizeof(*chart->notes));
	chart->background = reallocate(NULL, source->object_count,
				       sizeof(*chart->background));
}

static void add_background(struct chart *chart, int64_t time, unsigned sound)
{
	chart->background[chart->background_count++] =
		(struct cue){ .time = time, .sound = sound };
}

static struct note *add_note(struct chart *chart, const struct note *note,
			     enum note_kind kind)
{
	struct note *added = &chart->notes[chart->note_count++];

	*added = *note;
	added->kind = kind;
	return added;
}

static void end_long(struct note *head, const struct note *tail)
{
	head->kind = NOTE_LONG;
	head->end = tail->time;
	head->end_position = tail->position;
}

static void add_plain(struct note_builder *builder, const struct note *note)
{
	struct lane_pairing *lane = &builder->lanes[note->lane];

	if (!builder->source->ends_long[note->sound]) {
		lane->last = add_note(builder->source->chart, note, NOTE_PLAIN);
	} else if (lane->last) {
		end_long(lane->last, note);
		lane->last = NULL;
	}
}

static void toggle_long(struct note_builder *builder, const struct note *note)
{
	struct lane_pairing *lane = &builder->lanes[note->lane];

	if (lane->open) {
		end_long(lane->open, note);
		lane->open = NULL;
	} else if (lane->last && lane->last->time == note->time) {
		lane->open = lane->last;
	} else {
		lane->open = add_note(builder->source->chart, note, NOTE_PLAIN);
		lane->open->kind = NOTE_DROPPED;
	}
	lane->last = NULL;
}

static void add_to_lane(struct note_builder *builder, unsigned channel,
			struct note *note)
{
	struct lane_pairing *lane = &builder->lanes[note->lane];
	struct chart *chart = builder->source->chart;

	if (channel < CHANNEL_INVISIBLE) {
		add_plain(builder, note);
	} else if (channel < CHANNEL_LONG) {
		add_note(chart, note, NOTE_INVISIBLE);
	} else if (channel < CHANNEL_SLOT_END) {
		if (builder->source->long_type != 2 || lane->slots++ == 0)
			toggle_long(builder, note);
	} else if (channel < CHANNEL_MINE) {
		if (--lane->slots == 0)
			toggle_long(builder, note);
	} else {
		note->damage = note->sound;
		note->sound = MINE_SOUND;
		add_note(chart, note, NOTE_MINE);
	}
}

void notes_add(struct note_builder *builder, uint64_t object, int64_t time,
	       double position)
{
	unsigned channel = object_channel(object);
	int lane = channel == CHANNEL_BACKGROUND
			   ? -1
			   : builder->lane_of[plain_channel(channel)];

	if (lane >= 0)
		add_to_lane(builder, channel,
			    &(struct note){
				    .time = time,
				    .end = time,
				    .position = position,
				    .end_position = position,
				    .sound = object_id(object),
				    .lane = lane,
				    .channel = plain_channel(channel),
			    });
	else if (channel < CHANNEL_INVISIBLE)
		add_background(builder->source->chart, time, object_id(object));
}

static int compare_cues(const void *a, const void *b)
{
	return COMPARE(((const struct cue *)a)->time,
		       ((const struct cue *)b)->time);
}

/* A key that is held can neither press a note nor avoid a mine. */
static void clear_holds(struct chart *chart)
{
	size_t kept = 0, in_order = chart->background_count;
	int64_t held_until[MAX_LANES];

	memset(held_until, -1, sizeof(held_until));
	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];
		bool covered = note->time <= held_until[note->lane] &&
			       note->kind != NOTE_INVISIBLE;

		if (covered || note->kind == NOTE_DROPPED) {
			if (note->kind != NOTE_MINE)
				add_background(chart, note->time, note->sound);
			continue;
		}
		if (note->kind == NOTE_LONG)
			held_until[note->lane] = note->end;
		chart->notes[kept++] = *note;
	}
	chart->note_count = kept;
	if (chart->background_count > in_order)
		sort(chart->background, chart->background_count,
		     sizeof(*chart->background), compare_cues);
}

static void use_sound(struct source *source, unsigned sound)
{
	if (source->sounds[sound] && !source->chart->sounds[sound])
		source->chart->sounds[sound] = copy_text(source->sounds[sound]);
}

void notes_finish(struct note_builder *builder)
{
	struct chart *chart = builder->source->chart;

	clear_holds(chart);
	for (size_t i = 0; i < chart->note_count; i++) {
		const struct note *note = &chart->notes[i];

		use_sound(builder->source, note->sound);
		chart->long_count += note->kind == NOTE_LONG;
		chart->mine_count += note->kind == NOTE_MINE;
		if (note_is_playable(note)) {
			chart->playable_count++;
			chart->length = MAX(chart->length, note->end);
		}
	}
	for (size_t i = 0; i < chart->background_count; i++)
		use_sound(builder->source, chart->background[i].sound);
}
