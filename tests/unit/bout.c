#include "config.h"

#include <err.h>
#include <stdlib.h>

#include "bout.h"
#include "common/macros.h"

/*
 * Digits are directions, "p" and "k" tap a punch and a kick, "t" taps both and
 * "." waits. In a rough bout "h" holds a punch, "r" moves the second stick, "f"
 * forces a release and "g" is a gap.
 */
static const char *const habits[] = {
	"236p5",     "236k5",	 "1236p5",   "214k5",	   "623p5",
	"6236p5",    "41236k5",	 "63214p5",  "4136k5",	   "236236p5",
	"2k36p5",    "1....9k5", "4....6p5", "6565",	   "4545",
	"6321478p5", "ppppp",	 "pp6kp5",   "t",	   "p",
	"k",	     "2kk5",	 "6.5",	     "4.5",	   "1.5",
	"9..k5",     ".",	 "p.p.k",    "4....646k5", "632147896321478p5",
};
static const char *const mishaps[] = { "h", "4r6r5", "8r2r5", "23g6p",
				       "2f36p" };

struct player {
	struct bout bout;
	unsigned seed;
	bool rough;
	int64_t time_ns;
};

static int pick(struct player *player, int count)
{
	return rand_r(&player->seed) % count;
}

static void wait_ms(struct player *player, int least, int most)
{
	if (!player->rough || pick(player, 6))
		player->time_ns += least * NS_PER_MS +
				   pick(player, (most - least) * NS_PER_MS);
}

static struct vpad_event *emit(struct player *player, enum vpad_event_type type,
			       int control)
{
	struct bout *bout = &player->bout;

	if (bout->count % 4096 == 0)
		bout->events = reallocarray(bout->events, bout->count + 4096,
					    sizeof(*bout->events));
	if (!bout->events)
		err(EXIT_FAILURE, "bout");
	bout->events[bout->count] = (struct vpad_event){
		.time_ns = player->time_ns, .type = type, .control = control
	};
	return &bout->events[bout->count++];
}

static void point(struct player *player, int stick, int direction)
{
	struct vpad_event *event = emit(player, VPAD_EVENT_MOVE, stick);
	div_t cell = div(direction - 1, 3);

	event->direction = direction;
	event->x = cell.rem - 1;
	event->y = cell.quot - 1;
}

static void use_buttons(struct player *player, char action)
{
	int button = pick(player, 3) + (action == 'k' ? 3 : 0);

	emit(player, VPAD_EVENT_PRESS, button);
	if (action == 't') {
		wait_ms(player, 0, 40);
		emit(player, VPAD_EVENT_PRESS, button + 3);
		wait_ms(player, 30, 70);
		emit(player, VPAD_EVENT_RELEASE, button + 3);
	}
	wait_ms(player, 30, action == 'h' ? 1200 : 90);
	emit(player, VPAD_EVENT_RELEASE, button)->forced = action == 'f';
}

static void perform(struct player *player, const char *habit)
{
	for (; *habit; habit++) {
		if (*habit == '.')
			wait_ms(player, 120, 280);
		else if (*habit == 'g')
			emit(player, VPAD_EVENT_GAP, -1);
		else if (*habit == 'r')
			point(player, BOUT_SECOND_STICK, *++habit - '0');
		else if (*habit <= '9')
			point(player, BOUT_STICK, *habit - '0');
		else
			use_buttons(player, *habit);
		wait_ms(player, 5, pick(player, 20) ? 70 : 250);
	}
}

struct bout bout_play(unsigned seed, int seconds, bool rough)
{
	struct player player = { .seed = seed, .rough = rough };

	while (player.time_ns < seconds * NS_PER_SECOND) {
		if (rough && !pick(&player, 5))
			perform(&player,
				mishaps[pick(&player, ARRAY_LENGTH(mishaps))]);
		perform(&player, habits[pick(&player, ARRAY_LENGTH(habits))]);
		wait_ms(&player, 50, 400);
	}
	return player.bout;
}

struct vpad_commands *bout_matcher(void)
{
	static const char *const names[] = {
		"LP", "MP", "HP", "LK", "MK", "HK"
	};
	struct vpad_commands *commands;
	bool failed =
		vpad_command_new(&commands) ||
		vpad_command_sticks(commands, BOUT_STICK, BOUT_SECOND_STICK);

	for (int i = 0; !failed && i < BOUT_BUTTONS; i++)
		failed = vpad_command_button(commands, names[i], i) ||
			 vpad_command_button(commands, names[i] + 1, i);
	if (failed)
		errx(EXIT_FAILURE, "%s", vpad_error());
	return commands;
}
