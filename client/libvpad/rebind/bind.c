/* Works out the lines of configuration that give a gesture to a key. */
#include "config.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "failure.h"
#include "settings.h"

/* Each way to name a direction, and how a whole axis would feed it. */
static const struct direction {
	enum vpad_kind kind;
	int sign;
	const char *suffix, *half, *whole;
} directions[] = {
	{ VPAD_KIND_BUTTON, 1, "", "", NULL },
	{ VPAD_KIND_AXIS, 1, "", ".axis", ".axis" },
	{ VPAD_KIND_AXIS, 1, ".axis", ".axis", ".axis" },
	{ VPAD_KIND_SCRATCH, 1, ".cw", ".cw", ".spin" },
	{ VPAD_KIND_SCRATCH, 1, ".spin", ".cw", ".spin" },
	{ VPAD_KIND_SCRATCH, -1, ".ccw", ".ccw", ".spin" },
	{ VPAD_KIND_STICK, -1, ".left", ".left", ".x" },
	{ VPAD_KIND_STICK, 1, ".right", ".right", ".x" },
	{ VPAD_KIND_STICK, 1, ".x", ".right", ".x" },
	{ VPAD_KIND_STICK, -1, ".up", ".up", ".y" },
	{ VPAD_KIND_STICK, -1, ".y", ".up", ".y" },
	{ VPAD_KIND_STICK, 1, ".down", ".down", ".y" },
};

struct job {
	struct vpad *pad;
	const struct vpad_gesture *gesture;
	unsigned flags;
	int control;
	const struct direction *direction;

	struct vpad_device *devices;
	int device_count;
	const struct vpad_device *device;
	const struct vpad_input *input;
	struct vpad_binding *bindings;
	int binding_count;
	struct wire_reader overlaps; /* an enum overlap for each binding */

	bool whole; /* both halves of the axis are taken */
	char key[2 * NAME_SIZE], source[3 * NAME_SIZE];
	struct change change;
};

static int find_direction(struct job *job, const char *key)
{
	char lowered[2 * NAME_SIZE];

	if ((job->control = key_control(job->pad, key, lowered)) < 0)
		return job->control;
	for (size_t i = 0; i < ARRAY_LENGTH(directions); i++) {
		job->direction = &directions[i];
		if (directions[i].kind ==
			    vpad_control_kind(job->pad, job->control) &&
		    !strcmp(directions[i].suffix, strchrnul(lowered, '.')))
			return 0;
	}
	return fail(
		EINVAL,
		"'%s' takes no gesture: name a button, an axis, or a direction such as .cw or .left",
		lowered);
}

static int find_input(struct job *job)
{
	const struct vpad_gesture *gesture = job->gesture;

	job->device_count = vpad_list_devices(job->pad, &job->devices);
	for (int i = 0; i < job->device_count; i++) {
		job->device = &job->devices[i];
		for (int j = 0; j < job->device->input_count; j++) {
			job->input = &job->device->inputs[j];
			if (job->device->id == gesture->device &&
			    job->input->type == gesture->input_type &&
			    job->input->code == gesture->input_code)
				return 0;
		}
	}
	return job->device_count < 0
		       ? job->device_count
		       : fail(ENODEV, "that device has been unplugged");
}

static bool takes_whole(enum vpad_kind control, enum vpad_gesture_kind gesture)
{
	switch (gesture) {
	case VPAD_GESTURE_TURNTABLE:
		return control == VPAD_KIND_SCRATCH ||
		       control == VPAD_KIND_AXIS;
	case VPAD_GESTURE_MOUSE:
		return control != VPAD_KIND_BUTTON;
	case VPAD_GESTURE_STICK:
		return control == VPAD_KIND_STICK || control == VPAD_KIND_AXIS;
	case VPAD_GESTURE_TRIGGER:
		return control == VPAD_KIND_AXIS;
	case VPAD_GESTURE_THREE_STATE:
		return control != VPAD_KIND_BUTTON;
	case VPAD_GESTURE_WHEEL:
		return control == VPAD_KIND_SCRATCH;
	default:
		return false;
	}
}

static int choose_key(struct job *job)
{
	const char *name = vpad_control_name(job->pad, job->control);

	job->whole = takes_whole(job->direction->kind, job->gesture->kind);
	if (!job->whole && job->gesture->kind == VPAD_GESTURE_TURNTABLE)
		return fail(EINVAL,
			    "%s does not spring back, so it cannot work %s",
			    job->input->label, name);
	snprintf(job->key, sizeof(job->key), "%s%s", name,
		 job->whole ? job->direction->whole : job->direction->half);
	return 0;
}

static int ask_overlaps(struct job *job)
{
	const struct bytes *reply = &job->pad->channel.reply;
	struct wire_writer writer;

	job->binding_count = vpad_list_bindings(job->pad, &job->bindings);
	if (job->binding_count < 0)
		return job->binding_count;
	wire_start(&writer);
	wire_put_number(&writer, job->gesture->device);
	wire_put_number(&writer, job->gesture->input_type);
	wire_put_number(&writer, job->gesture->input_code);
	wire_put_number(&writer,
			job->whole || job->gesture->kind == VPAD_GESTURE_TRIGGER
				? 0
				: job->gesture->direction);

	int error = pad_request(job->pad, &writer, REQUEST_LIST_OVERLAPS);
	if (error)
		return error;
	job->overlaps =
		(struct wire_reader){ reply->data, reply->data + reply->size,
				      false };
	if (wire_number(&job->overlaps) != job->binding_count)
		return fail(EAGAIN,
			    "the pad has just been reloaded; try again");
	return 0;
}

static bool is_slot(const char *source)
{
	return !strncmp(source, "joystick", 8) && source[8] >= '1' &&
	       source[8] <= '8' && source[9] == ':';
}

static bool uses_slots(const struct job *job)
{
	for (int i = 0; i < job->binding_count; i++)
		if (is_slot(job->bindings[i].value))
			return true;
	return false;
}

static bool has_twin(const struct job *job)
{
	for (int i = 0; i < job->device_count; i++)
		if (&job->devices[i] != job->device && job->devices[i].player &&
		    job->devices[i].vendor == job->device->vendor &&
		    job->devices[i].product == job->device->product)
			return true;
	return false;
}

/* "Acme DJ Deck" gives "acme-dj-deck-". */
static int spell_name(const char *name, char *text)
{
	int length = 0;

	/* It ends with a word, unless that is very long. */
	for (; *name && length < 24 && (length < 12 || text[length - 1] != '-');
	     name++) {
		char lower = (char)(*name | ' ');

		if ((lower >= 'a' && lower <= 'z') ||
		    (*name >= '0' && *name <= '9'))
			text[length++] = lower;
		else if (length && text[length - 1] != '-')
			text[length++] = '-';
	}
	if (length && text[length - 1] != '-')
		text[length++] = '-';
	return length;
}

/* Button numbers mean something on one model only, so name that model. */
static void describe_joystick(struct job *job, char name[NAME_SIZE])
{
	const struct vpad_device *device = job->device;
	bool by_slot = device->player && has_twin(job);
	char value[16];
	struct edit edit = { "device", name, "id", value };
	int length = spell_name(device->name, name);

	length += sprintf(name + length, "%04x", device->product);
	if (by_slot)
		sprintf(name + length, "-%dp", device->player);
	snprintf(value, sizeof(value), "%04x:%04x", device->vendor,
		 device->product);
	change_edit(&job->change, &edit);
	if (!by_slot)
		return;
	edit.key = "player";
	snprintf(value, sizeof(value), "%d", device->player);
	change_edit(&job->change, &edit);
}

/* Where the axis rests, if vpadd might take it to rest elsewhere. */
static const char *rest_of(const struct job *job)
{
	unsigned code = job->input->code;

	if (job->gesture->kind == VPAD_GESTURE_TRIGGER)
		return job->gesture->direction < 0 ? "max"
		       : job->whole		   ? "min"
						   : NULL;
	return code == ABS_Z || code == ABS_RZ || code == ABS_GAS ||
			       code == ABS_BRAKE
		       ? "centre"
		       : NULL;
}

/* Returns the direction in which vpadd will see the gesture go. */
static int place_rest(struct job *job)
{
	enum vpad_kind kind = job->direction->kind;
	const char *rest = rest_of(job);
	char key[2 * NAME_SIZE];

	if (job->input->type != EV_ABS ||
	    (kind != VPAD_KIND_BUTTON && kind != VPAD_KIND_AXIS))
		return job->gesture->direction;
	snprintf(key, sizeof(key), "%s.rest",
		 vpad_control_name(job->pad, job->control));
	if (rest || !(job->flags & VPAD_BIND_ADD))
		change_set(&job->change, key, rest);
	return job->gesture->kind == VPAD_GESTURE_TRIGGER
		       ? 1
		       : job->gesture->direction;
}

static void spell_source(struct job *job)
{
	const struct vpad_gesture *gesture = job->gesture;
	char device[NAME_SIZE] = "";

	if (gesture->device_kind == VPAD_DEVICE_MOUSE)
		snprintf(device, sizeof(device), "mouse");
	else if (gesture->device_kind == VPAD_DEVICE_JOYSTICK &&
		 job->device->player && uses_slots(job))
		snprintf(device, sizeof(device), "joystick%d",
			 job->device->player);
	else if (gesture->device_kind == VPAD_DEVICE_JOYSTICK)
		describe_joystick(job, device);

	int direction = place_rest(job);
	const char *mark = direction > 0 ? "+" : direction < 0 ? "-" : "";

	/* To .spin, a three-state axis is clockwise at its minimum. */
	if (gesture->kind == VPAD_GESTURE_THREE_STATE &&
	    job->direction->kind == VPAD_KIND_SCRATCH)
		direction = -direction;
	if (job->whole)
		mark = direction == job->direction->sign ? "" : "~";
	snprintf(job->source, sizeof(job->source), "%s%s%s%s", device,
		 *device ? ":" : "", job->input->name, mark);
}

static bool must_go(const struct job *job, const struct vpad_binding *binding,
		    enum overlap overlap)
{
	bool own = binding->control == job->control;

	if (overlap == OVERLAP_INPUT)
		return own || !(job->flags & VPAD_BIND_SHARE);
	if (overlap == OVERLAP_NONE || !own)
		return false;
	if (!strcmp(binding->key, job->key))
		return !(job->flags & VPAD_BIND_ADD);
	/* A device that feeds .spin feeds that control no axis halves. */
	return job->input->type != EV_KEY &&
	       !strcmp(strchrnul(binding->key, '.'), ".spin");
}

/*
 * A bare header inherits all of a [device], yet lets the user's file open even
 * where that device is no longer described.
 */
static void declare_device(struct job *job, const char *source)
{
	char name[NAME_SIZE];

	snprintf(name, sizeof(name), "%.*s", (int)strcspn(source, ":"), source);
	if (strchr(source, ':') && !is_slot(source) &&
	    strcmp(name, "mouse") != 0 && strcmp(name, "joystick") != 0)
		change_edit(&job->change,
			    &(struct edit){ "device", name, "", "" });
}

/* Writes a key anew from those of its bindings that still have a value. */
static void write_key(struct job *job, const char *key, const char *added)
{
	struct bytes value = { 0 };
	FILE *out = open_memstream(&value.data, &value.size);
	const char *comma = "";

	for (int i = 0; out && i < job->binding_count; i++) {
		if (!*job->bindings[i].value ||
		    strcmp(job->bindings[i].key, key) != 0)
			continue;
		fprintf(out, "%s%s", comma, job->bindings[i].value);
		comma = ", ";
		declare_device(job, job->bindings[i].value);
	}
	if (out && added)
		fprintf(out, "%s%s", comma, added);
	if (!out || ferror(out) | fclose(out))
		job->change.failed = true;
	else
		change_set(&job->change, key, value.data);
	free(value.data);
}

static int rebind(struct job *job)
{
	job->change = change_begin(job->pad);
	spell_source(job);
	for (int i = 0; i < job->binding_count; i++) {
		struct vpad_binding *binding = &job->bindings[i];

		if (!must_go(job, binding, wire_number(&job->overlaps)))
			continue;
		binding->value = "";
		if (strcmp(binding->key, job->key) != 0)
			write_key(job, binding->key, NULL);
	}
	write_key(job, job->key, job->source);
	return change_commit(&job->change);
}

int vpad_bind(struct vpad *pad, const char *key,
	      const struct vpad_gesture *gesture, unsigned flags)
{
	struct job job = { .pad = pad, .gesture = gesture, .flags = flags };
	int error;

	if (!(error = find_direction(&job, key)) &&
	    !(error = find_input(&job)) && !(error = choose_key(&job)) &&
	    !(error = ask_overlaps(&job)))
		error = rebind(&job);
	free(job.devices);
	free(job.bindings);
	return error;
}
