/*
 * The matcher's time moves only from one instant to the next: that of a packet,
 * of a hold that ripens, or of the end of a wait. Frames only say how far it
 * may go, so they cannot change what it finds.
 */
#include "config.h"

#include <errno.h>
#include <string.h>

#include "commands.h"
#include "failure.h"

/* More undecided inputs than this could overwrite the motion before them. */
#define MAX_BACKLOG (HISTORY_LENGTH / 4)

/* The next holds to ripen. */
struct ripening {
	int64_t time_ns;
	uint32_t buttons;
	bool charge;
};

static bool ripens_first(const struct state *state, struct ripening *next,
			 int64_t time_ns)
{
	if (time_ns <= state->timed_ns || time_ns > next->time_ns)
		return false;
	if (time_ns < next->time_ns)
		*next = (struct ripening){ .time_ns = time_ns };
	return true;
}

static void offer_hold(const struct state *state, const struct step *step,
		       struct ripening *next)
{
	const struct history *history = &state->history;

	for (uint32_t rest = step->buttons & history->held; rest;
	     rest &= rest - 1) {
		int button = __builtin_ctz(rest);

		if (ripens_first(state, next,
				 history->pressed_ns[button] +
					 step->hold_us * NS_PER_US))
			next->buttons |= BUTTON(button);
	}
}

static void offer_charge(const struct state *state, const struct step *step,
			 struct ripening *next)
{
	const struct history *history = &state->history;
	int64_t since_ns = -TIME_LIMIT;

	if (!(step->directions & DIRECTION(history_direction(history))))
		return;
	for (int axis = 0; axis < AXIS_COUNT; axis++)
		if (step->axes >> axis & 1 &&
		    history->charging_ns[axis] > since_ns)
			since_ns = history->charging_ns[axis];
	if (ripens_first(state, next, since_ns + step->charge_us * NS_PER_US))
		next->charge = true;
}

static struct ripening next_ripening(const struct vpad_commands *commands)
{
	struct ripening next = { .time_ns = NEVER };

	for (int kind = INPUT_HELD; kind <= INPUT_CHARGED; kind++) {
		const struct candidates *list =
			&commands->candidates[candidate_list(kind, 0)];

		for (int i = 0; i < list->count; i++)
			(kind == INPUT_HELD ? offer_hold : offer_charge)(
				&commands->state,
				last_step(&commands->links[list->links[i]]),
				&next);
	}
	return next;
}

/* Logs the holds that are ripe now, and returns when the next will be. */
static int64_t run_timers(struct vpad_commands *commands)
{
	struct state *state = &commands->state;
	struct history *history = &state->history;
	struct ripening next = next_ripening(commands);

	state->timed_ns = history->now_ns;
	if (next.time_ns > history->now_ns)
		return next.time_ns;
	if (next.charge)
		history_log(history, INPUT_CHARGED, history->now_ns);
	history_log_buttons(history, INPUT_HELD, next.buttons);
	return next_ripening(commands).time_ns;
}

static void end_instant(struct vpad_commands *commands, bool patient)
{
	history_end_packet(&commands->state.history);

	int64_t ripe_ns = run_timers(commands);
	int64_t wait_ns = decide_inputs(commands, patient);

	commands->state.due_ns = ripe_ns < wait_ns ? ripe_ns : wait_ns;
}

static void run_through(struct vpad_commands *commands, int64_t time_ns)
{
	struct state *state = &commands->state;

	while (state->due_ns <= time_ns) {
		state->history.now_ns = state->due_ns;
		end_instant(commands, true);
	}
}

/* Moves on to an event's time, but never back. */
static void begin_instant(struct vpad_commands *commands, int64_t time_ns)
{
	struct state *state = &commands->state;
	struct history *history = &state->history;

	if (time_ns > history->now_ns) {
		run_through(commands, time_ns - 1);
		history->now_ns = time_ns;
	}
	if (history->count - state->decided > MAX_BACKLOG)
		end_instant(commands, false);
	state->due_ns = history->now_ns;
}

/* What came before stands, but nothing after can build on it. */
static void interrupt(struct vpad_commands *commands, int64_t time_ns)
{
	begin_instant(commands, time_ns);
	end_instant(commands, false);
	begin_instant(commands, time_ns);
}

static void feed_button(struct vpad_commands *commands,
			const struct vpad_event *event, int64_t time_ns)
{
	struct history *history = &commands->state.history;
	int button = commands->button_of[event->control] - 1;
	bool press = event->type == VPAD_EVENT_PRESS;

	if (button < 0)
		return;
	if (event->forced) {
		interrupt(commands, time_ns);
		history->held &= ~BUTTON(button);
		history_cut(history);
		return;
	}
	if (!press && !(history->held & BUTTON(button)))
		return;
	begin_instant(commands, time_ns);
	/* A second edge of one button belongs to another packet. */
	if (history->changing & BUTTON(button)) {
		end_instant(commands, true);
		begin_instant(commands, time_ns);
	}
	history_edge(history, button, press, time_ns);
}

static void force_stick(struct vpad_commands *commands,
			const struct vpad_event *event, int64_t time_ns)
{
	struct history *history = &commands->state.history;

	interrupt(commands, time_ns);
	if (event->control == commands->stick) {
		history_track(history, time_ns, event->x, event->y);
		history->direction = event->direction;
	} else {
		history->second = event->direction;
	}
	history_cut(history);
}

static void feed_stick(struct vpad_commands *commands,
		       const struct vpad_event *event, int64_t time_ns)
{
	struct history *history = &commands->state.history;

	begin_instant(commands, time_ns);
	if (event->control == commands->second_stick) {
		history->second = event->direction;
		return;
	}

	bool flick = history_track(history, time_ns, event->x, event->y);

	if (event->direction != history->direction)
		history_point(history, event->direction, time_ns);
	if (flick)
		history_log(history, INPUT_FLICK, time_ns);
}

static void feed_gap(struct vpad_commands *commands, int64_t time_ns)
{
	struct state *state = &commands->state;

	/* A hold may have ended in the gap, so none ripens on the way to it. */
	end_instant(commands, false);
	state->due_ns = NEVER;
	begin_instant(commands, time_ns);
	state->open_chain = 0;
	history_forget(&state->history);
}

void vpad_command_feed(struct vpad_commands *commands,
		       const struct vpad_event *event)
{
	int64_t time_ns = bounded(event->time_ns);
	int control = event->control;

	if (event->type == VPAD_EVENT_GAP)
		feed_gap(commands, time_ns);
	if (control < 0 || control >= MAX_CONTROLS)
		return;
	if (event->type == VPAD_EVENT_PRESS ||
	    event->type == VPAD_EVENT_RELEASE)
		feed_button(commands, event, time_ns);
	if (event->type == VPAD_EVENT_MOVE && event->direction >= 1 &&
	    event->direction <= 9 &&
	    (control == commands->stick || control == commands->second_stick))
		(event->forced ? force_stick : feed_stick)(commands, event,
							   time_ns);
}

void vpad_command_face(struct vpad_commands *commands, int64_t time_ns,
		       bool left)
{
	if (left == commands->state.history.left)
		return;
	begin_instant(commands, bounded(time_ns));
	history_face(&commands->state.history, left);
}

void vpad_command_advance(struct vpad_commands *commands, int64_t now_ns)
{
	run_through(commands, bounded(now_ns));
	if (commands->state.buffered_count)
		buffer_expire(&commands->state, now_ns);
}

size_t vpad_command_state_size(void)
{
	return sizeof(struct state);
}

void vpad_command_save(const struct vpad_commands *commands, void *state)
{
	memcpy(state, &commands->state, sizeof(commands->state));
}

int vpad_command_restore(struct vpad_commands *commands, const void *state)
{
	_Static_assert(offsetof(struct state, fingerprint) == 0, "it is first");

	if (memcmp(state, &commands->state.fingerprint, sizeof(uint64_t)) != 0)
		return fail(EINVAL, "the state was saved with other moves");
	memcpy(&commands->state, state, sizeof(commands->state));
	return 0;
}
