#include "config.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "beat/input/input.h"

#define PLUG_IN_TIMEOUT (5 * NS_PER_SECOND)
#define PLUG_IN_POLL_US 2000

void input_load_bindings(struct input *input)
{
	struct vpad_binding *bindings;
	int count = vpad_list_bindings(input->pad, &bindings);

	/* While the daemon restarts, the menus' keys must go on working. */
	if (count < 0)
		return;
	free(input->bindings);
	input->bindings = bindings;
	input->binding_count = count;
}

static int open_pad(struct input *input, const char *name)
{
	struct vpad *pad;
	int error = vpad_open(name, NULL, &pad);

	if (error)
		return error;
	vpad_close(input->pad);
	input->pad = pad;
	input->pad_name = name;
	input->events_taken = 0;
	input->binding_count = 0;
	input_load_bindings(input);
	return 0;
}

bool input_use_pad(struct input *input, const char *name,
		   struct problem *problem)
{
	if (input->pad && strcmp(input->pad_name, name) == 0)
		return true;
	return open_pad(input, name) == 0 || fail(problem, "%s", vpad_error());
}

static bool can_read(struct input *input, unsigned kinds)
{
	struct vpad_device *devices = NULL;
	int count = vpad_list_devices(input->pad, &devices);
	bool found = false;

	for (int i = 0; i < count; i++)
		found |= (devices[i].kinds & kinds) &&
			 devices[i].state != VPAD_DEVICE_DENIED;
	free(devices);
	return found;
}

static bool is_set(const char *variable)
{
	const char *value = getenv(variable);

	return value && *value;
}

/* The person at this terminal is not the one at this machine's devices. */
static bool is_remote(void)
{
	return is_set("SSH_CONNECTION") || is_set("SSH_TTY");
}

static void plug_in_terminal(struct input *input)
{
	int64_t deadline = vpad_now() + PLUG_IN_TIMEOUT;

	input->from_terminal = true;
	keyboard_plug_in(&input->keyboard, input->daemon.input);
	/* A claim is refused until the daemon has a keyboard. */
	while (!can_read(input, VPAD_DEVICE_KEYBOARD) && vpad_now() < deadline)
		usleep(PLUG_IN_POLL_US);
}

static bool open_private(struct input *input, bool isolated,
			 struct problem *problem)
{
	input_close(input);
	if (isolated ? !private_daemon_start_isolated(&input->daemon, "")
		     : !private_daemon_start(&input->daemon, ""))
		return fail(problem, "%s", input->daemon.error);
	if (!input_use_pad(input, MENU_PAD, problem))
		return false;
	if (!can_read(input, VPAD_DEVICE_KEYBOARD))
		plug_in_terminal(input);
	return true;
}

bool input_open(struct input *input, bool terminal_keys,
		struct problem *problem)
{
	bool chosen = is_set("VPAD_SOCKET");

	*input = (struct input){ 0 };
	if (terminal_keys || (is_remote() && !chosen))
		return open_private(input, true, problem);

	int error = open_pad(input, MENU_PAD);
	/* A mistake in the user's file would stop any other daemon too. */
	if (error == -EINVAL)
		return fail(problem, "%s", vpad_error());
	if (!error && (chosen || can_read(input, VPAD_DEVICE_KEYBOARD |
							 VPAD_DEVICE_JOYSTICK)))
		return true;
	return open_private(input, is_remote(), problem);
}

void input_close(struct input *input)
{
	vpad_close(input->pad);
	free(input->bindings);
	private_daemon_stop(&input->daemon);
	*input = (struct input){ 0 };
}

static void update_claim(struct input *input)
{
	bool claim = input->wants_claim && !input->unfocused;

	if (!input->pad)
		return;
	if (input->from_terminal)
		keyboard_release_all(&input->keyboard);
	input->refusal.text[0] = '\0';
	if (vpad_claim(input->pad, claim) < 0 && claim)
		fail(&input->refusal, "No keyboard: %s", vpad_error());
	else if (input->wants_claim && !claim)
		fail(&input->refusal,
		     "The keyboard is free until this window has the focus.");
}

void input_want_claim(struct input *input, bool wanted)
{
	input->wants_claim = wanted;
	if (input->from_terminal)
		terminal_want_releases(wanted);
	update_claim(input);
}

bool input_lacks_releases(const struct input *input)
{
	return input->from_terminal && !terminal_has_releases();
}

static void pass_on(struct input *input, const struct terminal_input *key)
{
	if (input->from_terminal)
		keyboard_type(&input->keyboard, key);
	/* A keyboard that we hold cannot type, so this one is elsewhere. */
	else if (key->key > ' ' && key->key < TERMINAL_BACKSPACE &&
		 input->pad && vpad_claimed(input->pad))
		fail(&input->refusal,
		     "vpadd does not have this keyboard: try vpad-beat --terminal-keys.");
}

bool input_read_terminal(struct input *input, struct terminal_input *event)
{
	if (!terminal_read(event))
		return false;
	if (event->type == TERMINAL_FOCUS_IN ||
	    event->type == TERMINAL_FOCUS_OUT) {
		bool changed =
			input->unfocused != (event->type == TERMINAL_FOCUS_OUT);

		input->unfocused = event->type == TERMINAL_FOCUS_OUT;
		if (changed && input->wants_claim)
			update_claim(input);
	}
	if (event->type == TERMINAL_KEY && input->wants_claim)
		pass_on(input, event);
	return true;
}

const struct vpad_event *input_read_pad(struct input *input)
{
	const struct vpad_event *events;
	int count;

	if (!input->pad)
		return NULL;
	events = vpad_events(input->pad, &count);
	if (input->events_taken >= count) {
		vpad_update(input->pad);
		events = vpad_events(input->pad, &count);
		input->events_taken = 0;
	}
	if (input->events_taken >= count)
		return NULL;

	const struct vpad_event *event = &events[input->events_taken++];
	/* Escape ended the claim, and regaining the focus must not renew it. */
	if (event->type == VPAD_EVENT_ESCAPE)
		input->wants_claim = false;
	/* A refused claim is made once it can be. */
	if (event->type == VPAD_EVENT_CLAIM ||
	    (event->type == VPAD_EVENT_PRESS && vpad_claimed(input->pad)))
		input->refusal.text[0] = '\0';
	return event;
}

void input_skip_frame(struct input *input)
{
	input->events_taken = vpad_update(input->pad);
}

void input_wait(struct input *input, bool for_pad, int64_t deadline)
{
	/* Short enough to cover a signal that came just before the sleep. */
	int64_t left = CLAMP(deadline - vpad_now(), 0, NS_PER_SECOND);
	struct timespec timeout = { left / NS_PER_SECOND,
				    left % NS_PER_SECOND };
	struct pollfd fds[] = {
		{ STDIN_FILENO, POLLIN, 0 },
		{ for_pad && input->pad ? vpad_fd(input->pad) : -1, POLLIN, 0 },
	};

	ppoll(fds, ARRAY_LENGTH(fds), &timeout, NULL);
}

int input_lane_control(const struct input *input, const struct mode *mode,
		       int lane, bool other_side)
{
	char name[16];

	if (!input->pad ||
	    (other_side && (mode->sides == 2 || mode->id == MODE_9K)))
		return -1;
	if (!mode->lanes[lane].key)
		return vpad_control(input->pad,
				    mode_side(mode, lane) || other_side
					    ? "scratch2"
					    : "scratch");
	snprintf(name, sizeof(name), "key%d",
		 mode->lanes[lane].key + other_side * KEYS_PER_SIDE);
	return vpad_control(input->pad, name);
}

const struct vpad_binding *input_binding_of_key(const struct input *input,
						uint32_t key)
{
	for (int i = 0; i < input->binding_count; i++)
		if (keyboard_key_of_source(input->bindings[i].value) ==
		    keyboard_plain_key(key))
			return &input->bindings[i];
	return NULL;
}

static bool works_here(const struct input *input, const char *source)
{
	uint32_t key = keyboard_key_of_source(source);
	bool modifier = key >= TERMINAL_LEFT_SHIFT && key <= TERMINAL_RIGHT_ALT;

	if (!input->from_terminal)
		return strcasestr(source, "KEY_") != NULL;
	return key && (!modifier || terminal_has_releases());
}

const char *input_key_label(const struct input *input, int control)
{
	for (int i = 0; i < input->binding_count; i++)
		if (input->bindings[i].control == control &&
		    works_here(input, input->bindings[i].value))
			return input->bindings[i].label;
	return "";
}
