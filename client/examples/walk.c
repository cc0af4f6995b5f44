/*
 * A character that covers the same ground at any frame rate, with fixed or
 * variable steps, because it turns at each event's own timestamp.
 *
 *   cc walk.c -o walk $(pkg-config --cflags --libs vpad ncursesw) -lm
 */
#include <curses.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <vpad.h>

#define SPEED 20.0 /* columns a second; a row is as long as two */
#define STEPS_PER_SECOND 20
#define CATCH_UP_NS 500000000
#define ESCAPE 27

static const char config[] = "[pad walk]\n"
			     "move.left  = KEY_LEFT, KEY_A, joystick:dpleft\n"
			     "move.right = KEY_RIGHT, KEY_D, joystick:dpright\n"
			     "move.up    = KEY_UP, KEY_W, joystick:dpup\n"
			     "move.down  = KEY_DOWN, KEY_S, joystick:dpdown\n"
			     "move.x     = joystick:leftx\n"
			     "move.y     = joystick:lefty\n"
			     "stepping   = KEY_SPACE, joystick:south\n"
			     "frames     = KEY_F, joystick:east\n";

static const int frame_rates[] = { 60, 240, 5, 15 };

struct point {
	double x, y;
};

struct game {
	struct vpad *pad;
	struct vpad_clock *clock;
	int move, stepping, frames; /* controls */
	char refusal[256];
	bool variable, done;
	int frame_rate; /* an index into frame_rates */
	struct point here, before, velocity;
};

static void walk(struct game *game, int64_t time_ns)
{
	struct point *here = &game->here;
	double seconds = time_ns / 1e9;

	here->x = fmax(0, fmin(here->x + game->velocity.x * seconds, COLS - 1));
	here->y =
		fmax(2, fmin(here->y + game->velocity.y * seconds, LINES - 2));
}

static void steer(struct game *game, const struct vpad_event *event)
{
	/* A diagonal is no faster than a straight line. */
	double scale = SPEED / fmax(1, hypotf(event->x, event->y));

	game->velocity =
		(struct point){ event->x * scale, -event->y * scale / 2 };
}

static void simulate(struct game *game, const struct vpad_step *step)
{
	int64_t time_ns = step->start_ns;

	game->before = game->here;
	for (int i = 0; i < step->count; i++) {
		const struct vpad_event *event = &step->events[i];

		game->done |= event->type == VPAD_EVENT_ESCAPE;
		if (event->control != game->move)
			continue;
		/* An event that came late is stamped before the step. */
		if (event->time_ns > time_ns) {
			walk(game, event->time_ns - time_ns);
			time_ns = event->time_ns;
		}
		steer(game, event);
	}
	walk(game, step->end_ns - time_ns);
}

static void draw(const struct game *game)
{
	double fraction = vpad_clock_fraction(game->clock);
	struct point from = game->before, to = game->here;

	erase();
	mvprintw(0, 0, "%s step   %d frames a second   x %.2f  y %.2f",
		 game->variable ? "Variable" : "Fixed",
		 frame_rates[game->frame_rate], to.x, to.y);
	if (!vpad_connected(game->pad))
		mvaddstr(1, 0, "Waiting for vpadd");
	else if (!vpad_claimed(game->pad))
		mvprintw(1, 0, "Joystick only. %s", game->refusal);
	mvaddstr(
		LINES - 1, 0,
		"Arrows walk   Space/South stepping   F/East frame rate   Esc quits");
	mvaddch(lround(from.y + (to.y - from.y) * fraction),
		lround(from.x + (to.x - from.x) * fraction), '@' | A_BOLD);
	refresh();
}

static void run_frame(struct game *game)
{
	/* Before the update, so that every event up to now is in it. */
	int64_t now_ns = vpad_now();
	int count = vpad_update(game->pad);
	const struct vpad_event *events = vpad_events(game->pad, &count);
	struct vpad_step step;

	game->variable ^= vpad_pressed(game->pad, game->stepping) % 2;
	game->frame_rate += vpad_pressed(game->pad, game->frames);
	game->frame_rate %= sizeof(frame_rates) / sizeof(*frame_rates);

	vpad_clock_set_rate(game->clock, game->variable ? 0 : STEPS_PER_SECOND);
	vpad_clock_frame(game->clock, now_ns, events, count);
	while (vpad_clock_step(game->clock, &step))
		simulate(game, &step);
	draw(game);

	/* Without the claim, Escape comes through the terminal. */
	for (int key; (key = getch()) != ERR;)
		game->done |= key == ESCAPE;
	vpad_clock_sleep(game->clock, frame_rates[game->frame_rate]);
}

int main(void)
{
	struct game game = { .here = { 10, 10 }, .before = { 10, 10 } };

	if (vpad_open("walk", config, &game.pad) < 0 ||
	    vpad_clock_new(STEPS_PER_SECOND, CATCH_UP_NS, &game.clock) < 0) {
		fprintf(stderr, "walk: %s\n", vpad_error());
		return 1;
	}
	game.move = vpad_control(game.pad, "move");
	game.stepping = vpad_control(game.pad, "stepping");
	game.frames = vpad_control(game.pad, "frames");
	if (vpad_claim(game.pad, true) < 0)
		snprintf(game.refusal, sizeof(game.refusal), "%s",
			 vpad_error());

	setlocale(LC_ALL, "");
	initscr();
	/* Until resumed once, ncurses writes at each cursor move. */
	endwin();
	refresh();
	cbreak();
	noecho();
	curs_set(0);
	nodelay(stdscr, true);
	keypad(stdscr, true);
	set_escdelay(25);
	while (!game.done)
		run_frame(&game);
	endwin();

	vpad_clock_free(game.clock);
	vpad_close(game.pad);
	return 0;
}
