/*
 * A training room: what you entered, which move it made, and for a near miss
 * the step that failed. The notation is that of vpad-commands(7).
 *
 *   cc dojo.c -o dojo $(pkg-config --cflags --libs vpad ncursesw) -lm
 */
#include <curses.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vpad.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof(*(array))))
#define MS INT64_C(1000000)
#define ROWS 19
#define ESCAPE 27

static const char config[] = "[pad dojo]\n"
			     "move.left   = KEY_A, joystick:dpleft\n"
			     "move.right  = KEY_D, joystick:dpright\n"
			     "move.up     = KEY_W, KEY_SPACE, joystick:dpup\n"
			     "move.down   = KEY_S, joystick:dpdown\n"
			     "move.x      = joystick:leftx\n"
			     "move.y      = joystick:lefty\n"
			     "twin.left   = KEY_LEFT\n"
			     "twin.right  = KEY_RIGHT\n"
			     "twin.up     = KEY_UP\n"
			     "twin.down   = KEY_DOWN\n"
			     "twin.x      = joystick:rightx\n"
			     "twin.y      = joystick:righty\n"
			     "lp          = KEY_U, joystick:west\n"
			     "hp          = KEY_I, joystick:north\n"
			     "lk          = KEY_J, joystick:south\n"
			     "hk          = KEY_K, joystick:east\n"
			     "side        = KEY_TAB, joystick:back\n";

static const char *const buttons[] = { "LP", "HP", "LK", "HK" };

static const struct move {
	const char *name, *notation;
} moves[] = {
	{ "Punch", "P" },
	{ "Kick", "K" },
	{ "Throw", "LP+LK" },
	{ "Fireball", "236P" },
	{ "Uppercut", "623P" },
	{ "Whirlwind", "214K; negative" },
	{ "Flame kick", "41236K" },
	{ "Super", "236236P" },
	{ "Exact fireball", "214P; strict" },
	{ "Dash", "66" },
	{ "Back dash", "44" },
	{ "Sonic wave", "[4]6P" },
	{ "Somersault", "[2]8K" },
	{ "Charged super", "[4]646K" },
	{ "Piledriver", "360P" },
	{ "Final buster", "720P" },
	{ "Lightning legs", "K*5" },
	{ "Demon", "LP,LP,6,LK,HP" },
	{ "Focus", "[HP]" },
	{ "Focus strike", "[HP]]HP[" },
	{ "Rush", "P>P>P>K" },
	{ "Analog dash", "flick,flick" },
	{ "Jump", "4&6" },
	{ "Crouch", "6&4" },
	{ "Turn right", "8&2" },
	{ "Turn left", "2&8" },
};

static const char *const causes[] = {
	[VPAD_MISS_LATE] = "came too late",
	[VPAD_MISS_SLOW] = "took too long",
	[VPAD_MISS_SHORT] = "was cut short",
	[VPAD_MISS_STRAY] = "came after a stray input",
	[VPAD_MISS_SKIPPED] = "was left out",
};

struct entry {
	int64_t time_ns;
	const char *symbol;
};

struct dojo {
	struct vpad *pad;
	struct vpad_clock *clock;
	struct vpad_commands *commands;
	int move, side, buttons[LENGTH(buttons)]; /* controls */
	char refusal[256], verdict[64], advice[128];
	bool left, done;
	int direction;
	struct entry history[ROWS + 1]; /* newest first */
	int counts[LENGTH(moves)];
	int64_t made_ns[LENGTH(moves)], judged_ns;
};

static int teach_moves(struct dojo *dojo)
{
	struct vpad_commands *commands = dojo->commands;
	int result = vpad_command_sticks(commands, dojo->move,
					 vpad_control(dojo->pad, "twin"));

	for (int i = 0; result >= 0 && i < LENGTH(buttons); i++) {
		int control = dojo->buttons[i] =
			vpad_control(dojo->pad, buttons[i]);

		result = vpad_command_button(commands, buttons[i], control);
		/* Both punches are called P too, and both kicks K. */
		if (result >= 0)
			result = vpad_command_button(commands, buttons[i] + 1,
						     control);
	}
	for (int i = 0; result >= 0 && i < LENGTH(moves); i++)
		result = vpad_command_add(commands, moves[i].notation);
	return result;
}

static void remember(struct dojo *dojo, int64_t time_ns, const char *symbol)
{
	memmove(dojo->history + 1, dojo->history, ROWS * sizeof(struct entry));
	dojo->history[0] = (struct entry){ time_ns, symbol };
}

static void record(struct dojo *dojo, const struct vpad_event *event)
{
	static const char *const symbols[][9] = {
		{ "1", "2", "3", "4", "5", "6", "7", "8", "9" },
		{ "↙", "↓", "↘", "←", "·", "→", "↖", "↑", "↗" },
	};

	if (event->control == dojo->move &&
	    event->direction != dojo->direction) {
		dojo->direction = event->direction;
		remember(dojo, event->time_ns,
			 symbols[MB_CUR_MAX > 1][event->direction - 1]);
	}
	for (int i = 0; i < LENGTH(buttons); i++)
		if (event->control == dojo->buttons[i] &&
		    event->type == VPAD_EVENT_PRESS)
			remember(dojo, event->time_ns, buttons[i]);
}

static void perform(struct dojo *dojo, const struct vpad_match *match)
{
	const struct move *move = &moves[match->move];
	char detail[32] = "";

	/* A real game takes this window from the move's animation. */
	vpad_command_open_link(dojo->commands, match, match->time_ns + 150 * MS,
			       match->time_ns + 600 * MS);
	if (!match->complete)
		snprintf(detail, sizeof(detail), ", link %d", match->link + 1);
	if (strstr(move->notation, "flick"))
		snprintf(detail, sizeof(detail), " at %.0f degrees",
			 match->angle * 180 / M_PI);
	snprintf(dojo->verdict, sizeof(dojo->verdict), "%s%s!", move->name,
		 detail);
	dojo->counts[match->move] += match->complete;
	dojo->made_ns[match->move] = match->time_ns;
	*dojo->advice = '\0';
	/* Only misses from this input on are news. */
	dojo->judged_ns = match->time_ns - 1;
}

static void take_matches(struct dojo *dojo)
{
	struct vpad_match match;

	while (vpad_command_take(dojo->commands, &match))
		perform(dojo, &match);
}

static void coach(struct dojo *dojo, int64_t now_ns)
{
	int64_t recent_ns = now_ns - 1000 * MS;
	struct vpad_miss miss;

	if (!vpad_command_near_miss(
		    dojo->commands,
		    dojo->judged_ns > recent_ns ? dojo->judged_ns : recent_ns,
		    &miss))
		return;

	const struct move *move = &moves[miss.move];
	const char *step = move->notation + miss.offset;

	snprintf(dojo->advice, sizeof(dojo->advice),
		 "Nearly %s: %.*s(%.*s)%s %s", move->name, miss.offset,
		 move->notation, miss.length, step, step + miss.length,
		 causes[miss.cause]);
	dojo->judged_ns = miss.time_ns;
}

static void handle(struct dojo *dojo, const struct vpad_event *event)
{
	dojo->done |= event->type == VPAD_EVENT_ESCAPE;
	if (event->control == dojo->side && event->type == VPAD_EVENT_PRESS) {
		dojo->left = !dojo->left;
		vpad_command_face(dojo->commands, event->time_ns, dojo->left);
	}
	record(dojo, event);
	vpad_command_feed(dojo->commands, event);
	/* At once, since the very next event may be a link. */
	take_matches(dojo);
}

static void draw_history(const struct dojo *dojo)
{
	for (int i = 0; i < ROWS && dojo->history[i].symbol; i++) {
		const struct entry *entry = &dojo->history[i];
		int64_t ms = (entry->time_ns - entry[1].time_ns) / MS;

		mvaddstr(i + 2, 0, entry->symbol);
		if (ms < 1000)
			mvprintw(i + 2, 3, "%3d ms", (int)ms);
	}
}

static void draw(const struct dojo *dojo, int64_t now_ns)
{
	int half = (LENGTH(moves) + 1) / 2;

	erase();
	mvprintw(0, 0, "Facing %-7s%s", dojo->left ? "left" : "right",
		 dojo->verdict);
	mvaddstr(1, 14, dojo->advice);
	draw_history(dojo);
	for (int i = 0; i < LENGTH(moves); i++) {
		attrset(now_ns - dojo->made_ns[i] < 600 * MS ? A_REVERSE
							     : A_NORMAL);
		mvprintw(i % half + 2, 12 + i / half * 34, "%-15s%-15s%2d",
			 moves[i].name, moves[i].notation,
			 dojo->counts[i] % 100);
	}
	attrset(A_NORMAL);
	mvaddstr(
		half + 3, 12,
		"7 8 9   Forward is 6. [ ] holds, ] [ lets go, + is together,");
	mvaddstr(half + 4, 12, "4 5 6   * mashes, > links, & is both sticks.");
	mvaddstr(half + 5, 12,
		 "1 2 3   LP: U/West   HP: I/North   LK: J/South   HK: K/East");
	mvaddstr(
		ROWS + 2, 0,
		"WASD moves   Arrows are the second stick   Tab/Back changes sides   Esc quits");
	if (!vpad_connected(dojo->pad))
		mvaddstr(ROWS + 3, 0, "Waiting for vpadd");
	else if (!vpad_claimed(dojo->pad))
		mvprintw(ROWS + 3, 0, "Joystick only. %s", dojo->refusal);
	refresh();
}

static void run_frame(struct dojo *dojo)
{
	/* Before the update, so that every event up to now is in it. */
	int64_t now_ns = vpad_now();
	int count = vpad_update(dojo->pad);
	const struct vpad_event *events = vpad_events(dojo->pad, &count);

	for (int i = 0; i < count; i++)
		handle(dojo, &events[i]);
	vpad_command_advance(dojo->commands, now_ns);
	take_matches(dojo);
	coach(dojo, now_ns);
	draw(dojo, now_ns);

	/* Without the claim, Escape comes through the terminal. */
	for (int key; (key = getch()) != ERR;)
		dojo->done |= key == ESCAPE;
	vpad_clock_sleep(dojo->clock, 60);
}

static int set_up(struct dojo *dojo)
{
	if (vpad_open("dojo", config, &dojo->pad) < 0 ||
	    vpad_clock_new(0, 100 * MS, &dojo->clock) < 0 ||
	    vpad_command_new(&dojo->commands) < 0)
		return -1;
	dojo->move = vpad_control(dojo->pad, "move");
	dojo->side = vpad_control(dojo->pad, "side");
	if (vpad_claim(dojo->pad, true) < 0)
		snprintf(dojo->refusal, sizeof(dojo->refusal), "%s",
			 vpad_error());
	return teach_moves(dojo);
}

int main(void)
{
	static struct dojo dojo = { .direction = 5 };

	if (set_up(&dojo) < 0) {
		fprintf(stderr, "dojo: %s\n", vpad_error());
		return 1;
	}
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
	while (!dojo.done)
		run_frame(&dojo);
	endwin();

	vpad_command_free(dojo.commands);
	vpad_clock_free(dojo.clock);
	vpad_close(dojo.pad);
	return 0;
}
