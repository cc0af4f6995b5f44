#include "config.h"

#include <stdlib.h>

#include "common/macros.h"
#include "frame.h"

enum {
	/* A full ring, then a gap's repairs, then the daemon's death. */
	MAX_EVENTS = RING_SIZE + 4 * MAX_CONTROLS + 8,
	MAX_NAME_SIZE = 255,
	NAMES_SIZE = (RING_SIZE + 1) * sizeof(struct slot) + MAX_NAME_SIZE,
};

/* Only the pages that a frame reaches are ever touched. */
bool frame_init(struct frame *frame)
{
	frame->events = malloc(MAX_EVENTS * sizeof(*frame->events));
	frame->controls = malloc(MAX_CONTROLS * sizeof(*frame->controls));
	frame->names = malloc(NAMES_SIZE);
	return frame->events && frame->controls && frame->names;
}

void frame_finish(struct frame *frame)
{
	for (int i = 0; i < frame->control_count; i++)
		free(frame->controls[i].name);
	free(frame->events);
	free(frame->controls);
	free(frame->names);
}

void frame_learn_controls(struct frame *frame, const struct segment *segment)
{
	uint32_t count = atomic_load(&segment->control_count);

	for (uint32_t i = frame->control_count; i < count && i < MAX_CONTROLS;
	     i++) {
		char *name = strndup(segment->controls[i].name, NAME_SIZE - 1);

		if (!name)
			return;
		frame->controls[frame->control_count++] =
			(struct control_state){
				.name = name,
				.kind = atomic_load(&segment->controls[i].kind),
			};
	}
}

void frame_attach(struct frame *frame, const struct segment *segment)
{
	frame->tail = frame->turns = 0;
	for (int i = 0; i < frame->control_count; i++) {
		struct control_state *control = &frame->controls[i];

		control->version = control->total_presses = 0;
		control->laps = 0;
	}
	frame_learn_controls(frame, segment);
}

void frame_begin(struct frame *frame)
{
	for (struct control_state *control; (control = frame->touched);) {
		frame->touched = control->next_touched;
		control->touched = false;
		control->presses = control->releases = 0;
		control->previous = control->now;
		control->turned = 0;
	}
	frame->event_count = 0;
	frame->names_used = 0;
}

static struct control_state *touch(struct frame *frame, int index)
{
	struct control_state *control = &frame->controls[index];

	if (!control->touched) {
		control->touched = true;
		control->next_touched = frame->touched;
		frame->touched = control;
	}
	return control;
}

/* What the daemon says of the pad stays between the inputs around it. */
static bool is_input(const struct vpad_event *event)
{
	return !event->forced &&
	       (event->control >= 0 || event->type == VPAD_EVENT_RAW);
}

/* Devices are read side by side, so a later packet may be published first. */
static OUT_OF_LINE void sort_in(struct frame *frame, struct vpad_event *place)
{
	struct vpad_event late = *place;

	for (; place > frame->events && is_input(&late) &&
	       is_input(place - 1) && place[-1].time_ns > late.time_ns;
	     place--)
		*place = place[-1];
	*place = late;
}

static struct vpad_event *add_event(struct frame *frame,
				    const struct record *record)
{
	struct vpad_event *event = &frame->events[frame->event_count++];

	*event = record_event(record);
	if (record->time < frame->latest)
		sort_in(frame, event);
	else
		frame->latest = record->time;
	return event;
}

void frame_announce(struct frame *frame, enum vpad_event_type type,
		    int64_t time)
{
	add_event(frame,
		  &(struct record){ .time = time, .type = (uint8_t)type });
}

static OUT_OF_LINE void force_rest(struct frame *frame, int index, int64_t time)
{
	struct control_state *control = touch(frame, index);
	bool analog = control->kind == VPAD_KIND_STICK ||
		      control->kind == VPAD_KIND_AXIS;
	struct record record = {
		.time = time,
		.control = (uint16_t)index,
		.type = RECORD_FORCED |
			(analog ? VPAD_EVENT_MOVE : VPAD_EVENT_RELEASE),
		.state = control->kind == VPAD_KIND_STICK ? NEUTRAL : 0,
	};

	if (analog ? control->now.x != 0 || control->now.y != 0
		   : control->pressed)
		add_event(frame, &record);
	control->releases += control->pressed;
	control->pressed = false;
	control->direction = 0;
	control->now = (struct vpad_position){ 0 };
}

/* The totals make the counts right even if records in between were lost. */
static void apply_edge(struct frame *frame, struct control_state *control,
		       const struct record *record)
{
	bool pressed = record->type == VPAD_EVENT_PRESS;
	int presses = (int)(record->presses - control->total_presses);
	bool was_pressed = control->pressed;

	control->presses += presses;
	control->releases += presses - pressed + was_pressed;
	control->total_presses = record->presses;
	control->pressed = pressed;
	control->now.x = record->state;
	if (pressed || was_pressed)
		add_event(frame, record);
}

static void apply_to_control(struct frame *frame, const struct record *record)
{
	struct control_state *control = touch(frame, record->control);
	int type = record->type & RECORD_TYPE;

	if (type < VPAD_EVENT_MOVE) {
		/* Its release was lost in a gap. */
		if (control->pressed &&
		    (record->type & ~RECORD_FORCED) != VPAD_EVENT_RELEASE)
			force_rest(frame, record->control, record->time);
		apply_edge(frame, control, record);
	} else if (type == VPAD_EVENT_MOVE) {
		if (!(record->type & RECORD_SILENT))
			add_event(frame, record);
		control->direction = (int)record->state;
		control->now = (struct vpad_position){ record->x, record->y };
	} else {
		force_rest(frame, record->control, frame->latest);
		control->kind = (uint8_t)record->state;
		control->total_presses = 0;
	}
}

/* False if the daemon has lapped us, in which case the copy may be torn. */
static bool take_slot(struct frame *frame, const struct segment *segment,
		      void *bytes)
{
	slot_load(&segment->ring[frame->tail % RING_SIZE], bytes);
	return atomic_load_explicit(&segment->begun, memory_order_relaxed) -
		       frame->tail++ <=
	       RING_SIZE;
}

static bool take_device_event(struct frame *frame,
			      const struct segment *segment,
			      const struct record *record)
{
	char *name = frame->names + frame->names_used;
	size_t size = record->name_size & MAX_NAME_SIZE;

	for (size_t done = 0; done < size; done += sizeof(struct slot))
		if (!take_slot(frame, segment, name + done))
			return false;
	name[size] = '\0';
	frame->names_used += size + 1;
	add_event(frame, record)->device_name = name;
	return true;
}

/* Whether it is of a known control, and newer than the repair of a gap. */
static bool is_news(const struct frame *frame, const struct record *record)
{
	return record->control < frame->control_count &&
	       frame->tail > frame->controls[record->control].version;
}

static OUT_OF_LINE bool take_other(struct frame *frame,
				   const struct segment *segment,
				   const struct record *record)
{
	int type = record->type & RECORD_TYPE;

	if (type <= VPAD_EVENT_MOVE || type == RECORD_LAYOUT) {
		if (record->control >= frame->control_count)
			frame_learn_controls(frame, segment);
		if (is_news(frame, record))
			apply_to_control(frame, record);
		return true;
	}
	if (type == VPAD_EVENT_CONNECT || type == VPAD_EVENT_DISCONNECT)
		return take_device_event(frame, segment, record);
	if (type == VPAD_EVENT_CLAIM || type == VPAD_EVENT_UNCLAIM) {
		if (frame->claimed == (type == VPAD_EVENT_CLAIM))
			return true;
		frame->claimed = !frame->claimed;
	}
	add_event(frame, record);
	return true;
}

/* Nearly every record: the press or release that follows from the last one. */
static bool is_next_edge(const struct frame *frame, const struct record *record)
{
	return is_news(frame, record) &&
	       record->type == (frame->controls[record->control].pressed
					? VPAD_EVENT_RELEASE
					: VPAD_EVENT_PRESS);
}

static bool take_record(struct frame *frame, const struct segment *segment)
{
	struct record record;

	if (!take_slot(frame, segment, &record))
		return false;
	if (!is_next_edge(frame, &record))
		return take_other(frame, segment, &record);
	apply_edge(frame, touch(frame, record.control), &record);
	return true;
}

/* Returns its version, or 0 if it is being written and so will come by ring. */
static uint64_t read_newest(const struct shared_control *shared,
			    struct record *record)
{
	uint64_t version = atomic_load(&shared->version);

	slot_load(&shared->newest, record);
	return atomic_load(&shared->version) == version ? version : 0;
}

struct repair {
	struct record record;
	uint64_t version;
};

static void repair(struct frame *frame, const struct segment *segment,
		   const struct repair *repair)
{
	int index = repair->record.control;
	struct control_state *control = &frame->controls[index];
	enum vpad_kind kind = atomic_load(&segment->controls[index].kind);

	if (kind != control->kind)
		apply_to_control(frame,
				 &(struct record){ .control = index,
						   .type = RECORD_LAYOUT,
						   .state = (int8_t)kind });
	apply_to_control(frame, &repair->record);
	control->version = repair->version;
}

/* Skips to the head, and replays in order each control's newest record. */
static OUT_OF_LINE void recover(struct frame *frame,
				const struct segment *segment, uint64_t known)
{
	struct repair repairs[MAX_CONTROLS], found;
	int count = 0;

	frame->tail = atomic_load(&segment->head);
	frame_learn_controls(frame, segment);
	frame_announce(frame, VPAD_EVENT_GAP, frame->latest);
	for (int i = 0; i < frame->control_count; i++) {
		found.version =
			read_newest(&segment->controls[i], &found.record);
		if (found.version <= known || found.record.control != i ||
		    found.version <= frame->controls[i].version)
			continue;

		int place = count++;
		for (; place && repairs[place - 1].version > found.version;
		     place--)
			repairs[place] = repairs[place - 1];
		repairs[place] = found;
	}
	for (int i = 0; i < count; i++)
		repair(frame, segment, &repairs[i]);
	if (frame->claimed !=
	    !!(atomic_load(&segment->status) & STATUS_CLAIMED)) {
		frame->claimed = !frame->claimed;
		frame_announce(frame,
			       frame->claimed ? VPAD_EVENT_CLAIM
					      : VPAD_EVENT_UNCLAIM,
			       frame->latest);
	}
}

static OUT_OF_LINE void read_laps(struct frame *frame,
				  const struct segment *segment)
{
	for (int i = 0; i < frame->control_count; i++) {
		if (frame->controls[i].kind != VPAD_KIND_SCRATCH)
			continue;

		double laps = atomic_load(&segment->controls[i].laps);
		if (laps != frame->controls[i].laps) {
			touch(frame, i)->turned =
				laps - frame->controls[i].laps;
			frame->controls[i].laps = laps;
		}
	}
}

FLATTENED void frame_read(struct frame *frame, const struct segment *segment)
{
	uint64_t head = atomic_load(&segment->head);
	uint32_t turns = atomic_load(&segment->turns);

	while (frame->tail < head) {
		uint64_t known = frame->tail;

		if (!take_record(frame, segment))
			recover(frame, segment, known);
	}
	if (turns != frame->turns)
		read_laps(frame, segment);
	frame->turns = turns;
}

void frame_release_all(struct frame *frame, int64_t time)
{
	for (int i = 0; i < frame->control_count; i++)
		force_rest(frame, i, time);
	if (frame->claimed)
		frame_announce(frame, VPAD_EVENT_UNCLAIM, time);
	frame->claimed = false;
}
