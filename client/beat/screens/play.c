/*
 * The pad has a thread of its own, so that a keysound waits neither for a frame
 * nor for a slow terminal. One lock covers the pad, the judge and the settings;
 * it is never held while writing to the terminal.
 */
#include "config.h"

#include <poll.h>
#include <signal.h>

#include "beat/screens/stage.h"

#define LEAD_IN (1500 * NS_PER_MS)
#define FIRST_NOTE_WARNING (3 * NS_PER_SECOND)
#define OUTRO (1500 * NS_PER_MS)
#define FAILURE_PAUSE NS_PER_SECOND
#define STOP_CHECK_MS 100

struct session {
	struct play *play;
	struct input *input;
	struct stage stage;
	bool live;
	int lane_controls[MAX_LANES][2]; /* of either side */
	int start, select;		 /* controls */

	pthread_mutex_t lock;
	bool start_held, select_held;
	bool left; /* the player has backed out */
	_Atomic bool over;
};

static int64_t judge_time(const struct play *play, int64_t real)
{
	return output_song_time(play->output, real) -
	       game_offset(play->game, SETTING_OFFSET);
}

static void play_keysound(void *mixer, const struct cue *cue)
{
	mixer_trigger(mixer, cue->sound, cue->cut);
}

static void adjust(struct session *session, enum setting_id id, int steps)
{
	int *value = &session->play->game->store.settings[id];

	*value = setting_stepped(id, *value, steps);
}

static void on_lane(struct session *session, int lane,
		    const struct vpad_event *event)
{
	struct play *play = session->play;
	int key = play->judge.chart->mode->lanes[lane].key;
	bool down = event->type == VPAD_EVENT_PRESS;

	if (session->live)
		judge_stroke(&play->judge,
			     (struct stroke){ judge_time(play, event->time_ns),
					      lane, down });
	if (!down)
		return;

	/* The upper row is faster and the lower one slower. */
	int steps = mode_is_upper(play->judge.chart->mode, lane) ? -1 : 1;
	if (session->start_held && key)
		adjust(session, SETTING_GREEN, steps);
	else if (session->start_held || session->select_held)
		adjust(session, SETTING_COVER, key ? -steps : event->value);
}

static void on_event(struct session *session, const struct vpad_event *event)
{
	bool down = event->type == VPAD_EVENT_PRESS;

	session->left |= event->type == VPAD_EVENT_ESCAPE;
	if (!down && event->type != VPAD_EVENT_RELEASE)
		return;
	if (event->control == session->start)
		session->start_held = down;
	if (event->control == session->select)
		session->select_held = down;
	session->left |= session->start_held && session->select_held;
	for (int lane = 0; lane < session->play->judge.chart->mode->lane_count;
	     lane++)
		if (event->control == session->lane_controls[lane][0] ||
		    event->control == session->lane_controls[lane][1])
			on_lane(session, lane, event);
}

static void read_pad(struct session *session)
{
	for (const struct vpad_event *event;
	     (event = input_read_pad(session->input));)
		on_event(session, event);
}

static void *follow_pad(void *data)
{
	struct session *session = data;
	sigset_t all;

	/* Signals are to wake the thread that draws. */
	sigfillset(&all);
	sigdelset(&all, SIGSEGV);
	pthread_sigmask(SIG_BLOCK, &all, NULL);
	while (!session->over) {
		pthread_mutex_lock(&session->lock);
		read_pad(session);

		struct pollfd pad = { vpad_fd(session->input->pad), POLLIN, 0 };
		pthread_mutex_unlock(&session->lock);
		poll(&pad, 1, STOP_CHECK_MS);
	}
	return NULL;
}

static void on_key(struct session *session, uint32_t key)
{
	session->left |= key == TERMINAL_ESCAPE;
	if (session->live && input_binding_of_key(session->input, key))
		return;
	if (key == TERMINAL_UP || key == TERMINAL_DOWN)
		adjust(session, SETTING_GREEN, key == TERMINAL_UP ? -1 : 1);
	if (key == TERMINAL_LEFT || key == TERMINAL_RIGHT)
		adjust(session, SETTING_COVER, key == TERMINAL_LEFT ? -1 : 1);
}

static void read_terminal(struct session *session)
{
	struct terminal_input event;

	pthread_mutex_lock(&session->lock);
	while (input_read_terminal(session->input, &event)) {
		if (event.type == TERMINAL_RESIZE)
			session->stage.placed = false;
		if (event.type == TERMINAL_KEY &&
		    event.action != TERMINAL_RELEASE)
			on_key(session, event.key);
	}
	pthread_mutex_unlock(&session->lock);
}

static bool is_over(const struct judge *judge, int64_t time)
{
	if (judge->failed)
		return time > judge->time + FAILURE_PAUSE;
	return time > MIN(judge->replay->given_up, judge_end(judge) + OUTRO);
}

/* The terminal's word on releases may come as late as the lead-in. */
static void settle_assist(struct session *session, int64_t time)
{
	struct replay *replay = &session->play->performance.replay;
	bool lacking = input_lacks_releases(session->input);

	if (session->live && time < -NS_PER_SECOND &&
	    replay->auto_hold != lacking) {
		replay->auto_hold = lacking;
		session->stage.placed = false;
	}
}

static void draw_frame_at(struct session *session, int64_t now)
{
	struct play *play = session->play;
	int64_t time = judge_time(play, now);

	pthread_mutex_lock(&session->lock);
	/* After a stall, presses are still waiting that came before now. */
	read_pad(session);
	settle_assist(session, time);
	judge_advance(&play->judge, time);
	stage_draw(&session->stage, play, time);
	session->over = session->left || is_over(&play->judge, time);
	pthread_mutex_unlock(&session->lock);
	refresh();
}

static void run(struct session *session)
{
	int64_t interval = game_frame_time(session->play->game);

	for (int64_t due = 0; !session->over;) {
		int64_t now = vpad_now();

		if (now >= due) {
			draw_frame_at(session, now);
			due = MAX(due + interval, now);
		}
		input_wait(session->input, false, due);
		read_terminal(session);
	}
}

static void find_controls(struct session *session)
{
	const struct mode *mode = session->play->judge.chart->mode;
	struct vpad *pad = session->input->pad;

	for (int lane = 0; lane < mode->lane_count; lane++)
		for (int side = 0; side < 2; side++)
			session->lane_controls[lane][side] = input_lane_control(
				session->input, mode, lane, side);
	session->start = pad ? vpad_control(pad, "start") : -1;
	session->select = pad ? vpad_control(pad, "select") : -1;
}

static int64_t start_time(const struct chart *chart)
{
	return MIN(-LEAD_IN, chart->notes[0].time - FIRST_NOTE_WARNING);
}

bool play_screen(struct play *play)
{
	struct judge *judge = &play->judge;
	struct session session = {
		.play = play,
		.input = &play->game->input,
		.live = play->performance.performer == PERFORMER_PLAYER,
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	pthread_t thread;

	find_controls(&session);
	if (session.live) {
		judge->replay->auto_hold = input_lacks_releases(session.input);
		judge->listener =
			(struct judge_listener){ .sound = play_keysound,
						 .data = play->mixer };
		input_want_claim(session.input, true);
	}
	/* Only now, since taking the keyboard may take a while. */
	output_start(play->output, play->mixer, start_time(judge->chart));

	bool threaded =
		session.live &&
		pthread_create(&thread, NULL, follow_pad, &session) == 0;
	run(&session);
	if (threaded)
		pthread_join(thread, NULL);
	input_want_claim(session.input, false);
	stage_free(&session.stage);
	judge->listener = (struct judge_listener){ 0 };
	if (session.live)
		judge->replay->given_up = judge->time;
	return !judge->failed &&
	       score_judged(&judge->score) == judge->score.notes;
}
