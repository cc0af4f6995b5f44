#include "config.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "command.h"
#include "panel.h"
#include "screen.h"
#include "wizard.h"

enum outcome {
	GOING_ON,
	SAVED,
	LEFT,
};

struct session {
	struct wizard wizard;
	const char *name;
	struct vpad_capture *capture;
	struct panel panel;
	bool has_joystick;
};

static const char *const gesture_names[] = {
	[VPAD_GESTURE_BUTTON] = "",
	[VPAD_GESTURE_HAT] = "",
	[VPAD_GESTURE_TRIGGER] = " (trigger)",
	[VPAD_GESTURE_STICK] = " (stick)",
	[VPAD_GESTURE_TURNTABLE] = " (turntable)",
	[VPAD_GESTURE_THREE_STATE] = " (three-state)",
	[VPAD_GESTURE_MOUSE] = " (mouse)",
	[VPAD_GESTURE_WHEEL] = " (wheel)",
};

static bool is_testing(const struct wizard *wizard)
{
	return wizard->current == wizard->count;
}

static void draw_step(const struct wizard *wizard, int index, int y, int width)
{
	const struct step *step = &wizard->steps[index];
	bool current = index == wizard->current;
	int x = screen_print(y, 1,
			     current		       ? INK_TITLE
			     : index < wizard->current ? INK_PLAIN
						       : INK_FAINT,
			     "%s %-*s  ", current ? ">" : " ", width,
			     step->key);

	if (step->answer == ANSWER_GIVEN)
		screen_print(y, x, INK_GOOD, "%s%s", step->gesture.label,
			     gesture_names[step->gesture.kind]);
	else if (step->answer == ANSWER_IMPLIED)
		screen_print(y, x, INK_GOOD, "the other way");
	else if (index < wizard->current)
		screen_print(y, x, INK_FAINT, "skipped");
}

static void draw_steps(const struct wizard *wizard, int top, int bottom)
{
	int rows = bottom - top, width = 0;
	int first = MAX(
		MIN(wizard->current - rows * 2 / 3, wizard->count - rows), 0);

	for (int i = 0; i < wizard->count; i++)
		width = MAX(width, (int)strlen(wizard->steps[i].key));
	for (int i = first; i < wizard->count && i < first + rows; i++)
		draw_step(wizard, i, top + i - first, width);
}

static const char *key_hints(const struct session *session)
{
	bool wide = COLS >= 72;

	if (vpad_claimed(session->wizard.pad))
		return "Esc gives the keyboard back";
	if (is_testing(&session->wizard))
		return wide ? "Enter save   Backspace back   k keyboard   q quit without saving"
			    : "Enter save  Bksp back  q quit";
	return wide ? "Space skip   Backspace back   Tab skip the rest   k keyboard   q quit"
		    : "Space skip  Bksp back  Tab end  q quit";
}

static void draw(const struct session *session)
{
	const struct wizard *wizard = &session->wizard;
	char text[256];
	int y = LINES > 14 ? 2 : 1;

	erase();
	if (is_testing(wizard))
		snprintf(text, sizeof(text), "Bind %s: live test",
			 session->name);
	else
		snprintf(text, sizeof(text), "Bind %s: %d of %d", session->name,
			 wizard->current + 1, wizard->count);
	screen_rule(0, text);
	if (is_testing(wizard))
		snprintf(text, sizeof(text),
			 "Try every control. Nothing is saved yet.");
	else
		snprintf(text, sizeof(text), "%s: %s",
			 wizard->steps[wizard->current].key,
			 wizard->steps[wizard->current].request);
	y = screen_paragraph(y, INK_TITLE, text);
	y = screen_paragraph(
		y, INK_WARNING,
		!vpad_connected(wizard->pad)
			? "vpadd has gone; waiting for it to return."
		: *wizard->notice ? wizard->notice
		: session->has_joystick || vpad_claimed(wizard->pad)
			? ""
			: "No controller is attached. Plug one in, or press k to bind keys.");
	y += LINES > 14;
	if (is_testing(wizard))
		panel_draw(&session->panel, wizard->pad, y, LINES - 1);
	else
		draw_steps(wizard, y, LINES - 1 - (LINES > 14));
	screen_print(LINES - 1, 1, INK_PLAIN, "%s", key_hints(session));
}

static void look_for_joysticks(struct session *session)
{
	struct vpad_device *devices;
	int count = vpad_list_devices(session->wizard.pad, &devices);

	session->has_joystick = false;
	for (int i = 0; i < count; i++)
		session->has_joystick |=
			devices[i].kinds & VPAD_DEVICE_JOYSTICK &&
			devices[i].state != VPAD_DEVICE_DENIED;
	free(devices);
}

static void update(struct session *session)
{
	struct wizard *wizard = &session->wizard;
	struct vpad_gesture gesture;
	int count;

	vpad_update(wizard->pad);
	panel_update(&session->panel, wizard->pad);

	const struct vpad_event *events = vpad_events(wizard->pad, &count);
	for (int i = 0; i < count; i++)
		if (events[i].device_name)
			look_for_joysticks(session);
	if (vpad_capture_update(session->capture, &gesture) > 0 &&
	    !is_testing(wizard))
		wizard_answer(wizard, &gesture);
}

static void claim(struct wizard *wizard)
{
	*wizard->notice = '\0';
	if (!vpad_claim(wizard->pad, true))
		return;
	wizard_complain(wizard, "No keyboard");
	vpad_claim(wizard->pad, false);
}

static enum outcome save(struct wizard *wizard)
{
	if (!wizard_answers(wizard))
		return LEFT;
	if (!vpad_save(wizard->pad))
		return SAVED;
	wizard_complain(wizard, "Not saved");
	return GOING_ON;
}

static enum outcome take_key(struct wizard *wizard, uint32_t key)
{
	if (key == 'q' || key == TERMINAL_ESCAPE)
		return LEFT;
	if (key == TERMINAL_ENTER && is_testing(wizard))
		return save(wizard);
	if (key == ' ' || key == 's' || key == TERMINAL_ENTER ||
	    key == TERMINAL_RIGHT || key == TERMINAL_DOWN)
		wizard_skip(wizard);
	if (key == TERMINAL_BACKSPACE || key == 'b' || key == TERMINAL_LEFT ||
	    key == TERMINAL_UP)
		wizard_back(wizard);
	while ((key == TERMINAL_TAB || key == TERMINAL_END) &&
	       !is_testing(wizard))
		wizard_skip(wizard);
	if (key == 'k')
		claim(wizard);
	return GOING_ON;
}

static enum outcome converse(struct session *session)
{
	enum outcome outcome = GOING_ON;

	while (outcome == GOING_ON) {
		update(session);
		draw(session);
		screen_pause();
		for (uint32_t key; outcome == GOING_ON && (key = screen_key());)
			outcome = take_key(&session->wizard, key);
	}
	return outcome;
}

static int run_bind(int argc, char **argv)
{
	bool keyboard = false, mouse = false;
	const struct flag flags[] = { { "keyboard", .given = &keyboard },
				      { "mouse", .given = &mouse },
				      { 0 } };
	char **words = parse_arguments(argc, argv, flags, 1, INT_MAX);
	struct session session = { .name = words[0] };
	struct vpad *pad = open_pad(session.name);

	if (!vpad_user_file(pad))
		die("there is nowhere to save: HOME is not set");
	wizard_init(&session.wizard, pad, words + 1);
	screen_start();
	must(vpad_capture_new(pad,
			      VPAD_DEVICE_JOYSTICK | VPAD_DEVICE_KEYBOARD |
				      (mouse ? VPAD_DEVICE_MOUSE : 0),
			      &session.capture));
	if (keyboard || mouse)
		claim(&session.wizard);

	enum outcome outcome = converse(&session);
	terminal_stop();
	if (outcome == SAVED)
		say("saved %s; games read it when they start",
		    vpad_user_file(pad));
	else
		say("nothing was changed");
	vpad_capture_free(session.capture);
	free(session.panel.lights);
	free(session.wizard.steps);
	vpad_close(pad);
	return EXIT_SUCCESS;
}

const struct command bind_command = {
	"bind",
	"[--keyboard] [--mouse] PAD [CONTROL]...",
	"Set up a controller by pressing and turning it",
	"It asks for each control in turn, ends in a live test, and only then saves to\n"
	"~/.config/vpad/PAD.conf. Space skips, Backspace goes back, Tab skips the rest,\n"
	"and q leaves with nothing changed.\n"
	"\n"
	"  --keyboard  bind keys too, until Escape; k does the same\n"
	"  --mouse     bind keys, and the mouse's buttons, wheel and motion\n",
	run_bind,
};
