/* The game's pad: which daemon serves it, and when it holds the keyboard. */
#pragma once

#include <vpad.h>

#include "beat/chart/mode.h"
#include "beat/input/keyboard.h"
#include "beat/support.h"
#include "common/private-daemon.h"

#define MENU_PAD "beat"

/* Zeroed, it has no pad and gives only the terminal's keys. */
struct input {
	struct vpad *pad;
	const char *pad_name;
	struct vpad_binding *bindings;
	int binding_count;
	int events_taken; /* of the pad's present frame */

	struct private_daemon daemon;
	bool from_terminal; /* the pad's keyboard is the terminal */
	struct terminal_keyboard keyboard;

	bool wants_claim, unfocused;
	struct problem refusal; /* why the claim is not held */
};

/* Call it before starting threads. `terminal_keys` rules out all devices. */
bool input_open(struct input *input, bool terminal_keys,
		struct problem *problem);
void input_close(struct input *input);

bool input_use_pad(struct input *input, const char *name,
		   struct problem *problem);
void input_load_bindings(struct input *input);

/* Holds the claim while it is wanted and the terminal has the focus. */
void input_want_claim(struct input *input, bool wanted);

/* Whether keys come with no releases, so that long notes cannot be held. */
bool input_lacks_releases(const struct input *input);

/* As terminal_read(), acting on focus and passing keys on to the pad. */
bool input_read_terminal(struct input *input, struct terminal_input *event);

/* The pad's next event, valid until the next call; NULL if there is none. */
const struct vpad_event *input_read_pad(struct input *input);

/* Updates the pad, and keeps that frame's events from input_read_pad(). */
void input_skip_frame(struct input *input);

/* Sleeps until the terminal, or the pad if asked, has input; or until then. */
void input_wait(struct input *input, bool for_pad, int64_t deadline);

/*
 * The control that a lane is played with; negative if there is none. Single
 * play also takes the pad's other side, where a second controller sits.
 */
int input_lane_control(const struct input *input, const struct mode *mode,
		       int lane, bool other_side);

/* The first binding of a terminal key, or NULL. */
const struct vpad_binding *input_binding_of_key(const struct input *input,
						uint32_t key);

/* The name of a key that works the control here, or "". */
const char *input_key_label(const struct input *input, int control);
