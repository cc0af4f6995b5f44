/*
 * Runs scenarios for the command matcher. Their lines are
 *
 *   moves MOVE | MOVE...       the list for the lines below
 *   error MOVE => MESSAGE
 *   INPUT... => MATCH...       a match is MOVE@MS, or MOVE#LINK@MS within a
 * chain
 *
 * An input is [MS:]WHAT, at the time of the one before if it has none:
 *
 *   6  r6  a0.9/-0.2     the stick, the second stick, an analog position
 *   P  -P                a press or release of LP, MP, HP, LK, MK, HK or G;
 *                        P and K are LP and LK, and in moves any of three
 *   ~5  ~P  gap          a forced move or release; lost events
 *   turn                 a change of side
 *   busy  free           the game stops or resumes taking matches
 *   stop=MS              hit-stop
 *   link=FROM-UNTIL      each match opens this window after itself
 *   off=N  on=N          disables or enables a move
 *   why                  reports a near miss as MOVE:STEP:CAUSE
 *
 * Each line runs facing either way, with a frame every millisecond and, unless
 * the game is ever busy, in a single frame.
 */
#include "config.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/macros.h"
#include "vpad.h"

#define STICK 100
#define SECOND_STICK 1023
#define AFTERMATH_NS (3 * NS_PER_SECOND)

static const char *const buttons[] = {
	"LP", "MP", "HP", "LK", "MK", "HK", "G"
};

struct moves {
	char *text;
	const char *all[32];
	int count;
};

struct run {
	const struct moves *moves;
	bool mirrored, framed;
	struct vpad_commands *commands;
	FILE *output;
	int64_t time_ns, frame_ns;
	int64_t link_from_ns, link_until_ns;
	bool left, busy;
};

static void must(int result)
{
	if (result < 0)
		errx(EXIT_FAILURE, "%s", vpad_error());
}

static int64_t read_ms(const char *text, char **end)
{
	return llround(strtod(text, end) * NS_PER_MS);
}

static struct vpad_commands *make_commands(void)
{
	struct vpad_commands *commands;

	must(vpad_command_new(&commands));
	must(vpad_command_sticks(commands, STICK, SECOND_STICK));
	for (int i = 0; i < (int)ARRAY_LENGTH(buttons); i++) {
		must(vpad_command_button(commands, buttons[i], i));
		if (buttons[i][1])
			must(vpad_command_button(commands, buttons[i] + 1, i));
	}
	return commands;
}

static void take_matches(struct run *run)
{
	struct vpad_match match;

	while (!run->busy && vpad_command_take(run->commands, &match)) {
		const char *move = run->moves->all[match.move];

		fprintf(run->output, " %.*s", (int)strcspn(move, ";"), move);
		if (!match.complete)
			fprintf(run->output, "#%d", match.link);
		fprintf(run->output, "@%g", (double)match.time_ns / NS_PER_MS);
		if (strstr(move, "flick"))
			fprintf(run->output, "^%.0f", match.angle * 180 / M_PI);
		if (run->link_until_ns)
			vpad_command_open_link(
				run->commands, &match,
				match.time_ns + run->link_from_ns,
				match.time_ns + run->link_until_ns);
	}
}

static void run_frame(struct run *run, int64_t time_ns)
{
	vpad_command_advance(run->commands, time_ns);
	take_matches(run);
}

static void pass_time(struct run *run, int64_t time_ns)
{
	for (; run->framed && run->frame_ns < time_ns;
	     run->frame_ns += NS_PER_MS)
		run_frame(run, run->frame_ns);
	run->time_ns = time_ns;
}

static void report_miss(struct run *run)
{
	static const char *const causes[] = {
		[VPAD_MISS_LATE] = "late",	 [VPAD_MISS_SLOW] = "slow",
		[VPAD_MISS_SHORT] = "short",	 [VPAD_MISS_STRAY] = "stray",
		[VPAD_MISS_SKIPPED] = "skipped",
	};
	struct vpad_miss miss;

	run_frame(run, run->time_ns);
	if (!vpad_command_near_miss(run->commands, -1, &miss))
		return;

	const char *move = run->moves->all[miss.move];

	fprintf(run->output, " %.*s:%.*s:%s", (int)strcspn(move, ";"), move,
		miss.length, move + miss.offset, causes[miss.cause]);
}

static bool act_as_game(struct run *run, const char *word)
{
	char *value = strchrnul(word, '=') + 1;

	if (!strcmp(word, "turn")) {
		run->left = !run->left;
		vpad_command_face(run->commands, run->time_ns, run->left);
	} else if (!strcmp(word, "busy") || !strcmp(word, "free")) {
		run->busy = *word == 'b';
		run_frame(run, run->time_ns);
	} else if (!strcmp(word, "why")) {
		report_miss(run);
	} else if (!strncmp(word, "stop=", 5)) {
		vpad_command_pause(run->commands, run->time_ns,
				   run->time_ns + read_ms(value, NULL));
	} else if (!strncmp(word, "link=", 5)) {
		run->link_from_ns = read_ms(value, &value);
		run->link_until_ns = read_ms(value + 1, NULL);
	} else if (!strncmp(word, "off=", 4) || !strncmp(word, "on=", 3)) {
		vpad_command_enable(run->commands, strtol(value, NULL, 10),
				    word[1] == 'n');
	} else {
		return false;
	}
	return true;
}

static int lean(float value)
{
	return (value >= 0.5F) - (value <= -0.5F);
}

static void read_stick(const struct run *run, const char *word,
		       struct vpad_event *event)
{
	char *slash;

	event->type = VPAD_EVENT_MOVE;
	event->control = *word == 'r' ? SECOND_STICK : STICK;
	if (*word == 'a') {
		event->x = strtof(word + 1, &slash);
		event->y = strtof(slash + 1, NULL);
	} else {
		div_t cell = div(word[*word == 'r'] - '1', 3);

		event->x = cell.rem - 1;
		event->y = cell.quot - 1;
	}
	if (run->mirrored && event->x != 0)
		event->x = -event->x;
	event->direction = 5 + lean(event->x) + 3 * lean(event->y);
}

static void read_button(const char *word, struct vpad_event *event)
{
	event->type = event->forced || *word == '-' ? VPAD_EVENT_RELEASE
						    : VPAD_EVENT_PRESS;
	word += *word == '-';
	for (event->control = 0; event->control < (int)ARRAY_LENGTH(buttons);
	     event->control++)
		if (!strcmp(word, buttons[event->control]) ||
		    !strcmp(word, buttons[event->control] + 1))
			return;
	errx(EXIT_FAILURE, "no such input: %s", word);
}

static void play_input(struct run *run, char *word)
{
	if (strchr(word, ':')) {
		pass_time(run, read_ms(word, &word));
		word++;
	}
	if (act_as_game(run, word))
		return;

	struct vpad_event event = { .time_ns = run->time_ns,
				    .type = VPAD_EVENT_GAP,
				    .control = -1,
				    .forced = *word == '~' };

	word += event.forced;
	if (strchr("123456789ra", *word))
		read_stick(run, word, &event);
	else if (strcmp(word, "gap") != 0)
		read_button(word, &event);
	vpad_command_feed(run->commands, &event);
	take_matches(run);
}

static bool play(struct run run, const char *inputs, const char *expected)
{
	char *words = strdup(inputs), *result;
	size_t size;

	run.output = open_memstream(&result, &size);
	run.commands = make_commands();
	for (int i = 0; i < run.moves->count; i++)
		must(vpad_command_add(run.commands, run.moves->all[i]));
	/* Flicks and twin sticks do not depend on the side. */
	run.left = run.mirrored;
	run.mirrored &= !strpbrk(run.moves->all[0], "&") &&
			!strstr(run.moves->all[0], "flick");
	vpad_command_face(run.commands, -NS_PER_SECOND * 60, run.left);
	for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
		play_input(&run, word);
	pass_time(&run, run.time_ns + AFTERMATH_NS);
	run_frame(&run, run.time_ns);
	fclose(run.output);

	bool same = !strcmp(result, expected);

	if (!same)
		printf("got%s\n", result);
	vpad_command_free(run.commands);
	free(result);
	free(words);
	return same;
}

static bool check_matches(const struct moves *moves, const char *inputs,
			  const char *expected)
{
	for (int i = 0; i < (strstr(inputs, "busy") ? 2 : 4); i++) {
		struct run run = { moves, .mirrored = i & 1, .framed = i < 2 };

		if (!play(run, inputs, expected))
			return false;
	}
	return true;
}

static bool check_error(const char *move, const char *expected)
{
	struct vpad_commands *commands = make_commands();
	bool refused = vpad_command_add(commands, move) < 0;
	bool same = refused && !strcmp(vpad_error(), expected);

	if (!same)
		printf("got %s\n", refused ? vpad_error() : "no error");
	vpad_command_free(commands);
	return same;
}

static void read_moves(struct moves *moves, const char *text)
{
	free(moves->text);
	*moves = (struct moves){ .text = strdup(text) };
	for (char *move = moves->text; move;) {
		char *bar = strstr(move, " | ");

		if (moves->count == ARRAY_LENGTH(moves->all))
			errx(EXIT_FAILURE, "too many moves: %s", text);
		moves->all[moves->count++] = move;
		if (bar)
			*bar = '\0';
		move = bar ? bar + 3 : NULL;
	}
}

static bool check_line(struct moves *moves, char *line)
{
	char *arrow = strstr(line, " =>");

	if (!*line || *line == '#')
		return true;
	if (!strncmp(line, "moves ", 6)) {
		read_moves(moves, line + 6);
		return true;
	}
	if (!arrow)
		return false;
	*arrow = '\0';
	if (!strncmp(line, "error ", 6))
		return arrow[3] && check_error(line + 6, arrow + 4);
	return moves->count && check_matches(moves, line, arrow + 3);
}

static int count_failures(const char *path)
{
	FILE *file = fopen(path, "r");
	struct moves moves = { 0 };
	char line[1024];
	int failures = 0;

	if (!file)
		err(EXIT_FAILURE, "%s", path);
	for (int number = 1; fgets(line, sizeof(line), file); number++) {
		line[strcspn(line, "\n")] = '\0';
		if (check_line(&moves, line))
			continue;
		printf("%s:%d: failed: %s\n", path, number, line);
		failures++;
	}
	fclose(file);
	free(moves.text);
	return failures;
}

int main(int argc, char **argv)
{
	int failures = 0;

	for (int i = 1; i < argc; i++)
		failures += count_failures(argv[i]);
	return failures || argc < 2 ? EXIT_FAILURE : EXIT_SUCCESS;
}
