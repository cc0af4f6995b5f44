#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/input/commands.h"

#define REPEAT_DELAY (350 * NS_PER_MS)
#define REPEAT_INTERVAL (60 * NS_PER_MS)
/* After this many repeats, they come four times as fast. */
#define SLOW_REPEATS 15

/* The control that is held to keep moving. */
static struct {
	enum action action;
	int control, count;
	int64_t due;
} repeat;

static bool starts_with(const char *name, const char *prefix)
{
	return name && strncmp(name, prefix, strlen(prefix)) == 0;
}

/* N of "keyN", else 0. */
static unsigned long key_number(const char *name)
{
	return starts_with(name, "key")
		       ? strtoul(name + strlen("key"), NULL, 10)
		       : 0;
}

/* Both sides of the pad act alike. */
static enum action action_of_control(const char *name, bool clockwise)
{
	static const enum action keys[KEYS_PER_SIDE] = {
		ACTION_ACCEPT, ACTION_BACK, ACTION_LEFT, ACTION_OPTIONS,
		ACTION_RIGHT,  ACTION_UP,   ACTION_DOWN,
	};

	if (starts_with(name, "scratch"))
		return clockwise ? ACTION_DOWN : ACTION_UP;
	if (key_number(name))
		return keys[(key_number(name) - 1) % KEYS_PER_SIDE];
	if (starts_with(name, "start"))
		return ACTION_ACCEPT;
	return starts_with(name, "select") ? ACTION_OPTIONS : ACTION_NONE;
}

static enum action action_of_key(const struct input *input, uint32_t key)
{
	static const struct {
		uint32_t key;
		enum action action;
	} keys[] = {
		{ TERMINAL_UP, ACTION_UP },
		{ TERMINAL_DOWN, ACTION_DOWN },
		{ TERMINAL_LEFT, ACTION_LEFT },
		{ TERMINAL_RIGHT, ACTION_RIGHT },
		{ TERMINAL_PAGE_UP, ACTION_PAGE_UP },
		{ TERMINAL_PAGE_DOWN, ACTION_PAGE_DOWN },
		{ TERMINAL_HOME, ACTION_FIRST },
		{ TERMINAL_END, ACTION_LAST },
		{ TERMINAL_ENTER, ACTION_ACCEPT },
		{ TERMINAL_TAB, ACTION_OPTIONS },
	};
	const struct vpad_binding *binding = input_binding_of_key(input, key);

	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
		if (keys[i].key == key)
			return keys[i].action;
	/* The second side's keys are left free for shortcuts. */
	if (!binding || key_number(binding->key) > KEYS_PER_SIDE)
		return ACTION_NONE;
	return action_of_control(binding->key, !strstr(binding->key, ".ccw"));
}

static bool take_key(struct input *input, struct command *command)
{
	struct terminal_input event;

	while (input_read_terminal(input, &event)) {
		if (event.type != TERMINAL_KEY)
			return true;
		if (event.action == TERMINAL_RELEASE)
			continue;
		if (event.key == TERMINAL_ESCAPE) {
			*command = (struct command){ ACTION_BACK, event.key,
						     true, 0 };
			return true;
		}
		/* Under the claim, it comes back through the pad. */
		if (!input->wants_claim) {
			command->action = action_of_key(input, event.key);
			command->key = event.key;
			return true;
		}
	}
	return false;
}

static void take_press(const struct input *input,
		       const struct vpad_event *press, struct command *command)
{
	enum action action =
		action_of_control(vpad_control_name(input->pad, press->control),
				  press->value > 0);

	*command =
		(struct command){ .action = action, .pressed = press->time_ns };
	repeat.action = action <= ACTION_RIGHT ? action : ACTION_NONE;
	repeat.control = press->control;
	repeat.count = 0;
	repeat.due = vpad_now() + REPEAT_DELAY;
}

static bool take_event(struct input *input, struct command *command)
{
	for (const struct vpad_event *event; (event = input_read_pad(input));) {
		if (event->type == VPAD_EVENT_ESCAPE) {
			*command = (struct command){ .action = ACTION_BACK,
						     .escape = true };
			return true;
		}
		/* The screen may have a device to show or to drop. */
		if (event->type == VPAD_EVENT_CONNECT ||
		    event->type == VPAD_EVENT_DISCONNECT)
			return true;
		/* A controller is read whichever window it is meant for. */
		if (event->type == VPAD_EVENT_PRESS && !input->unfocused) {
			take_press(input, event, command);
			return true;
		}
	}
	return false;
}

static bool take_repeat(const struct input *input, struct command *command)
{
	if (repeat.action && !vpad_held(input->pad, repeat.control))
		repeat.action = ACTION_NONE;
	if (!repeat.action || vpad_now() < repeat.due)
		return false;
	repeat.due = vpad_now() +
		     REPEAT_INTERVAL / (++repeat.count > SLOW_REPEATS ? 4 : 1);
	command->action = repeat.action;
	return true;
}

struct command next_command(struct input *input, int64_t deadline)
{
	struct command command = { 0 };

	while (!take_key(input, &command) && !take_event(input, &command) &&
	       !take_repeat(input, &command) && vpad_now() < deadline)
		input_wait(input, true,
			   repeat.action ? MIN(repeat.due, deadline)
					 : deadline);
	return command;
}

void forget_commands(struct input *input)
{
	struct command ignored;

	while (take_key(input, &ignored) || take_event(input, &ignored))
		continue;
	repeat.action = ACTION_NONE;
}

int move_cursor(int cursor, int count, int page, enum action action)
{
	if (count <= 0)
		return 0;
	switch (action) {
	case ACTION_UP:
		return (cursor + count - 1) % count;
	case ACTION_DOWN:
		return (cursor + 1) % count;
	case ACTION_PAGE_UP:
		return MAX(cursor - page, 0);
	case ACTION_PAGE_DOWN:
		return MIN(cursor + page, count - 1);
	case ACTION_FIRST:
		return 0;
	case ACTION_LAST:
		return count - 1;
	default:
		return MIN(cursor, count - 1);
	}
}
