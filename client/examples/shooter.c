/*
 * A small shooter, in which play and pause are two tables of handlers.
 *
 *   cc shooter.c -o shooter $(pkg-config --cflags --libs vpad ncursesw) -lm
 */
#include <curses.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <vpad.h>

#define RATE 60 /* speeds are in cells a step, and times in steps */
#define CATCH_UP_NS 250000000
#define WIDTH 60
#define HEIGHT 19
#define MAX_THINGS 128
#define ESCAPE 27

static const char config[] = "[pad shooter]\n"
			     "move.left  = KEY_LEFT, joystick:dpleft\n"
			     "move.right = KEY_RIGHT, joystick:dpright\n"
			     "move.up    = KEY_UP, joystick:dpup\n"
			     "move.down  = KEY_DOWN, joystick:dpdown\n"
			     "move.x     = joystick:leftx\n"
			     "move.y     = joystick:lefty\n"
			     "fire       = KEY_Z, KEY_SPACE, joystick:south\n"
			     "boxes      = KEY_H, joystick:east\n"
			     "pause      = KEY_P, KEY_ENTER, joystick:start\n";

enum kind {
	NOTHING,
	SHIP,
	SHOT,
	ENEMY,
	BOMB
};

/* Sprites are centred on the middle row, which holds the hit box. */
static const struct look {
	const char *rows[3];
	int box_width;
	short color;
} looks[] = {
	[SHIP] = { { "  ^  ", "<=#=>", " ' ' " }, 1, COLOR_CYAN },
	[SHOT] = { { "", "|", ":" }, 1, COLOR_YELLOW },
	[ENEMY] = { { "\\___/", "(o.o)", " / \\ " }, 3, COLOR_GREEN },
	[BOMB] = { { "", "(*)", "" }, 1, COLOR_RED },
};

struct thing {
	enum kind kind;
	double x, y, dx, dy;
	double sway; /* an enemy's, to either side of the middle */
	int age;
};

struct round {
	struct thing ship, things[MAX_THINGS];
	int score, lives, wave;
	int until_wave, until_shot, shield;
};

struct game {
	struct vpad *pad;
	struct vpad_clock *clock;
	struct vpad_handlers *handlers;
	int move, fire, boxes, pause; /* controls */
	char refusal[256];
	bool playing, firing, tapped, show_boxes, done;
	struct round round;
};

/* Input ------------------------------------------------------------------- */

static void set_playing(struct game *game, bool playing);

static void on_fire(const struct vpad_event *event, void *data)
{
	struct game *game = data;

	/* Pausing sends a release here, so the gun never sticks. */
	game->firing = event->type == VPAD_EVENT_PRESS;
	game->tapped = !event->forced && (game->tapped || game->firing);
}

static void on_boxes(const struct vpad_event *event, void *data)
{
	struct game *game = data;

	game->show_boxes ^= event->type == VPAD_EVENT_PRESS;
}

static void on_pause(const struct vpad_event *event, void *data)
{
	if (event->type == VPAD_EVENT_PRESS)
		set_playing(data, false);
}

static void on_resume(const struct vpad_event *event, void *data)
{
	struct game *game = data;

	if (event->type != VPAD_EVENT_PRESS)
		return;
	if (!game->round.lives)
		game->round = (struct round){
			.ship = { .kind = SHIP,
				  .x = WIDTH / 2.0,
				  .y = HEIGHT - 2 },
			.lives = 3,
		};
	set_playing(game, true);
}

static void on_pad(const struct vpad_event *event, void *data)
{
	struct game *game = data;

	game->done |= event->type == VPAD_EVENT_ESCAPE;
	if (event->type == VPAD_EVENT_DISCONNECT && game->playing)
		set_playing(game, false);
}

static void set_playing(struct game *game, bool playing)
{
	const struct vpad_handler play[] = {
		{ game->fire, on_fire },
		{ game->pause, on_pause },
		{ game->boxes, on_boxes },
		{ -1, on_pad },
	};
	const struct vpad_handler pause[] = {
		{ game->pause, on_resume },
		{ game->boxes, on_boxes },
		{ -1, on_pad },
	};

	game->playing = playing;
	if (playing)
		vpad_handlers_use(game->handlers, play,
				  sizeof(play) / sizeof(*play), game);
	else
		vpad_handlers_use(game->handlers, pause,
				  sizeof(pause) / sizeof(*pause), game);
}

/* The world --------------------------------------------------------------- */

static void spawn(struct round *round, struct thing thing)
{
	for (int i = 0; i < MAX_THINGS; i++) {
		if (round->things[i].kind == NOTHING) {
			round->things[i] = thing;
			return;
		}
	}
}

/* Enemies come in pairs that weave through each other, ever faster. */
static void send_wave(struct round *round)
{
	for (int side = -1; side <= 1; side += 2)
		spawn(round, (struct thing){
				     .kind = ENEMY,
				     .dy = 0.02 + round->wave * 0.001,
				     .sway = side * (round->wave * 11 % 27),
			     });
	round->until_wave = RATE + 2 * RATE * 10 / (10 + round->wave++);
}

static void drop_bomb(struct round *round, const struct thing *enemy)
{
	double dx = round->ship.x - enemy->x, dy = round->ship.y - enemy->y;
	double steps = fmax(1, hypot(dx, 2 * dy) / 0.25);

	spawn(round, (struct thing){ .kind = BOMB,
				     .x = enemy->x,
				     .y = enemy->y,
				     .dx = dx / steps,
				     .dy = dy / steps });
}

static void move_thing(struct round *round, struct thing *thing)
{
	thing->age++;
	thing->x += thing->dx;
	thing->y += thing->dy;
	if (thing->kind == ENEMY) {
		thing->x = WIDTH / 2.0 + thing->sway * sin(thing->age / 70.0);
		if (thing->age % (3 * RATE) == 2 * RATE)
			drop_bomb(round, thing);
	}
	if (thing->x < 0 || thing->x > WIDTH || thing->y < 0 ||
	    thing->y > HEIGHT)
		thing->kind = NOTHING;
}

static bool touch(const struct thing *a, const struct thing *b)
{
	double reach =
		(looks[a->kind].box_width + looks[b->kind].box_width) / 2.0;

	return fabs(a->x - b->x) < reach && fabs(a->y - b->y) < 1;
}

/* A shot is spent on the first enemy that it touches. */
static void land_shot(struct round *round, struct thing *shot)
{
	for (int i = 0; i < MAX_THINGS; i++) {
		struct thing *enemy = &round->things[i];

		if (enemy->kind == ENEMY && touch(shot, enemy)) {
			enemy->kind = shot->kind = NOTHING;
			round->score++;
			return;
		}
	}
}

static void fly_ship(struct game *game)
{
	struct round *round = &game->round;
	struct thing *ship = &round->ship;
	/* Polled, so that a direction held through a pause carries on. */
	struct vpad_position stick = vpad_stick(game->pad, game->move);

	ship->x = fmax(2, fmin(ship->x + stick.x * 0.5, WIDTH - 3));
	ship->y = fmax(1, fmin(ship->y - stick.y * 0.25, HEIGHT - 2));
	round->shield -= round->shield > 0;
	round->until_shot -= round->until_shot > 0;
	/* A tap fires even if it began and ended within this step. */
	if (game->tapped || (game->firing && !round->until_shot)) {
		spawn(round, (struct thing){ .kind = SHOT,
					     .x = ship->x,
					     .y = ship->y - 1,
					     .dy = -0.5 });
		round->until_shot = RATE / 4;
		game->tapped = false;
	}
}

static void simulate(struct game *game)
{
	struct round *round = &game->round;

	fly_ship(game);
	if (!round->until_wave--)
		send_wave(round);
	for (int i = 0; i < MAX_THINGS; i++) {
		struct thing *thing = &round->things[i];

		if (thing->kind != NOTHING)
			move_thing(round, thing);
		if (thing->kind == SHOT) {
			land_shot(round, thing);
		} else if (thing->kind != NOTHING && !round->shield &&
			   touch(thing, &round->ship)) {
			round->lives--;
			round->shield = 2 * RATE;
		}
	}
	if (!round->lives)
		set_playing(game, false);
}

/* Drawing ----------------------------------------------------------------- */

static void draw_thing(const struct game *game, const struct thing *thing)
{
	const struct look *look = &looks[thing->kind];

	for (int dy = -1; thing->kind != NOTHING && dy <= 1; dy++) {
		const char *row = look->rows[dy + 1];
		int half = strlen(row) / 2;

		for (int dx = -half; *row; dx++, row++) {
			int x = lround(thing->x) + dx,
			    y = lround(thing->y) + dy;
			bool boxed = game->show_boxes && !dy &&
				     2 * dx < look->box_width &&
				     -2 * dx < look->box_width;

			if (*row != ' ' && x >= 0 && x < WIDTH && y >= 0 &&
			    y < HEIGHT)
				mvaddch(y + 1, x + 1,
					*row | COLOR_PAIR(thing->kind) |
						(boxed ? A_REVERSE : 0));
		}
	}
}

static void draw(const struct game *game)
{
	const struct round *round = &game->round;
	const char *state = round->lives  ? "Paused"
			    : round->wave ? "Game over"
					  : "Ready";

	erase();
	mvvline(1, 0, ACS_VLINE, HEIGHT);
	mvvline(1, WIDTH + 1, ACS_VLINE, HEIGHT);
	mvprintw(0, 0, "Score %d   Lives %d   Hit boxes %s", round->score,
		 round->lives, game->show_boxes ? "shown" : "hidden");
	for (int i = 0; i < MAX_THINGS; i++)
		draw_thing(game, &round->things[i]);
	if (!game->playing || round->shield / 6 % 2 == 0)
		draw_thing(game, &round->ship);
	if (!game->playing)
		mvprintw(HEIGHT / 2, WIDTH / 2 - 14, " %s: press P or Start ",
			 state);
	mvaddstr(
		HEIGHT + 1, 0,
		"Arrows fly   Z/South fires   P/Start pauses   H/East hit boxes   Esc quits");
	if (!vpad_connected(game->pad))
		mvaddstr(HEIGHT + 2, 0, "Waiting for vpadd");
	else if (!vpad_claimed(game->pad))
		mvprintw(HEIGHT + 2, 0, "Joystick only. %s", game->refusal);
	refresh();
}

static void run_frame(struct game *game)
{
	int64_t now_ns = vpad_now();
	int count = vpad_update(game->pad);
	const struct vpad_event *events = vpad_events(game->pad, &count);
	struct vpad_step step;

	vpad_clock_frame(game->clock, now_ns, events, count);
	while (vpad_clock_step(game->clock, &step)) {
		vpad_handlers_dispatch(game->handlers, step.events, step.count);
		if (game->playing)
			simulate(game);
	}
	draw(game);

	/* Without the claim, Escape comes through the terminal. */
	for (int key; (key = getch()) != ERR;)
		game->done |= key == ESCAPE;
	vpad_clock_sleep(game->clock, RATE);
}

static void start_terminal(void)
{
	setlocale(LC_ALL, "");
	initscr();
	/* Until resumed once, ncurses writes at each cursor move. */
	endwin();
	refresh();
	start_color();
	use_default_colors();
	for (int kind = SHIP; kind <= BOMB; kind++)
		init_pair(kind, looks[kind].color, -1);
	cbreak();
	noecho();
	curs_set(0);
	nodelay(stdscr, true);
	keypad(stdscr, true);
	set_escdelay(25);
}

int main(void)
{
	static struct game game;

	if (vpad_open("shooter", config, &game.pad) < 0 ||
	    vpad_clock_new(RATE, CATCH_UP_NS, &game.clock) < 0 ||
	    vpad_handlers_new(&game.handlers) < 0) {
		fprintf(stderr, "shooter: %s\n", vpad_error());
		return 1;
	}
	game.move = vpad_control(game.pad, "move");
	game.fire = vpad_control(game.pad, "fire");
	game.boxes = vpad_control(game.pad, "boxes");
	game.pause = vpad_control(game.pad, "pause");
	if (vpad_claim(game.pad, true) < 0)
		snprintf(game.refusal, sizeof(game.refusal), "%s",
			 vpad_error());
	set_playing(&game, false);

	start_terminal();
	while (!game.done)
		run_frame(&game);
	endwin();

	vpad_handlers_free(game.handlers);
	vpad_clock_free(game.clock);
	vpad_close(game.pad);
	return 0;
}
