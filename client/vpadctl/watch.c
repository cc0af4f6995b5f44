#include "config.h"

#include <stdio.h>
#include <string.h>

#include "command.h"
#include "json.h"

static json_t *event_values(const struct vpad_event *event)
{
	if (event->type == VPAD_EVENT_PRESS ||
	    event->type == VPAD_EVENT_RELEASE)
		return json_pack("{si}", "value", event->value);
	if (event->type != VPAD_EVENT_MOVE)
		return json_pack("{ss*}", "name", event->device_name);
	if (!event->direction)
		return json_pack("{sf}", "value", event->x);
	return json_pack("{sf sf si}", "x", event->x, "y", event->y,
			 "direction", event->direction);
}

/* The line is "TIME CONTROL EVENT...", and lends its word for the event. */
static void print_as_json(const struct vpad *pad,
			  const struct vpad_event *event, const char *line)
{
	const char *word = strchr(strchr(line, ' ') + 1, ' ') + 1;
	json_t *object = json_pack("{sI ss? ss% sb si}", "time_ns",
				   (json_int_t)event->time_ns, "control",
				   vpad_control_name(pad, event->control),
				   "event", word, strcspn(word, " "), "forced",
				   event->forced, "device", event->device);

	json_object_update_new(object, event_values(event));
	print_json(object);
}

static void print_event(const struct vpad *pad, const struct vpad_event *event,
			bool json)
{
	char line[512];

	vpad_format_event(pad, event, line, sizeof(line));
	if (json)
		print_as_json(pad, event, line);
	else
		puts(line);
	flush_output();
}

static _Noreturn void follow(struct vpad *pad, bool json)
{
	for (int count;;) {
		wait_while_read(pad);
		vpad_update(pad);

		const struct vpad_event *events = vpad_events(pad, &count);
		for (int i = 0; i < count; i++)
			print_event(pad, &events[i], json);
	}
}

static int watch(int argc, char **argv)
{
	bool json = false, no_keyboard = false;
	const struct flag flags[] = { { "json", .given = &json },
				      { "no-keyboard", .given = &no_keyboard },
				      { 0 } };
	struct vpad *pad = open_pad(*parse_arguments(argc, argv, flags, 1, 1));

	if (!no_keyboard && vpad_claim(pad, true))
		say("watching joysticks only: %s", vpad_error());
	follow(pad, json);
}

const struct command watch_command = {
	"watch",
	"[--no-keyboard] [--json] PAD",
	"Print a pad's events as they happen",
	"It takes the keyboard from the desktop until Escape; Ctrl-C then ends it.\n"
	"\n"
	"  --no-keyboard  leave the keyboard and mouse alone\n"
	"  --json         print one JSON object a line\n",
	watch,
};
