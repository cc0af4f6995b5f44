/*
 * The command matcher beside the usual method, which each frame scans the last
 * second of input for each move. Both get the same simulated bout at 60 frames
 * a second. Figures are CPU time, the best of several rounds.
 */
#include "config.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../unit/bout.h"
#include "common/macros.h"

#define RATE 60
#define SECONDS 600
#define FRAMES (RATE * SECONDS)
#define ROUNDS 9
#define MAX_MOVES 1000
#define CHARGE_FRAMES 45

static const char *const motions[] = {
	"",	  "236",    "623",   "214",  "[4]6",   "41236",
	"2",	  "236236", "63214", "[2]8", "6",      "421",
	"214214", "[4]646", "4",     "412",  "632146",
};
static const char *const buttons[] = { "LP", "MP", "HP", "LK", "MK", "HK" };

static struct move {
	char motion[16];
	int button;
} moves[MAX_MOVES];

/* Past the usual motions come random ones. */
static void make_moves(void)
{
	unsigned seed = 1;

	for (size_t i = 0; i < MAX_MOVES; i++) {
		size_t motion = i / BOUT_BUTTONS;

		moves[i].button = i % BOUT_BUTTONS;
		if (motion < ARRAY_LENGTH(motions))
			snprintf(moves[i].motion, sizeof(moves[i].motion), "%s",
				 motions[motion]);
		else
			for (int k = 3 + rand_r(&seed) % 4; k--;)
				moves[i].motion[k] =
					"12346789"[rand_r(&seed) % 8];
	}
}

static int64_t cpu_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

/* Counts the library's allocations; the sanitizers bring their own malloc. */
static int allocations;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

void *malloc(size_t size)
{
	allocations++;
	return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
	allocations++;
	return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
	allocations++;
	return __libc_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
#endif

struct frame {
	char direction;
	unsigned pressed;
};

/* `second` is the last second, oldest first. */
static bool scan(const struct frame *second, const struct move *move)
{
	const char *next = move->motion;
	int charge = 0;

	for (int i = 0; i < RATE; i++) {
		if (*next == '[') {
			charge =
				second[i].direction == next[1] ? charge + 1 : 0;
			next += charge == CHARGE_FRAMES ? 3 : 0;
		} else if (second[i].direction == *next) {
			next++;
		}
	}
	return !*next && second[RATE - 1].pressed >> move->button & 1;
}

struct trial {
	const struct bout *bout;
	int move_count;
	bool gated; /* scan only for the moves whose button is pressed */
	int matches, set_up_allocations, play_allocations;
};

static const struct vpad_event *next_event(const struct bout *bout, int *index,
					   int64_t now_ns)
{
	if (*index == bout->count || bout->events[*index].time_ns > now_ns)
		return NULL;
	return &bout->events[(*index)++];
}

static int64_t run_baseline(struct trial *trial)
{
	static struct frame frames[RATE + FRAMES];
	const struct vpad_event *event;
	int64_t start_ns = cpu_ns();

	frames[RATE - 1].direction = '5';
	for (int i = 0, index = 0; i < FRAMES; i++) {
		struct frame *frame = &frames[RATE + i];
		bool matched = false;

		*frame = (struct frame){ .direction = frame[-1].direction };
		while ((event = next_event(trial->bout, &index,
					   i * NS_PER_SECOND / RATE)))
			if (event->type == VPAD_EVENT_MOVE)
				frame->direction = '0' + event->direction;
			else if (event->type == VPAD_EVENT_PRESS)
				frame->pressed |= 1U << event->control;
		for (int k = 0; k < trial->move_count; k++)
			if (!trial->gated ||
			    frame->pressed >> moves[k].button & 1)
				matched |= scan(&frames[i + 1], &moves[k]);
		trial->matches += matched;
	}
	return cpu_ns() - start_ns;
}

static struct vpad_commands *make_matcher(int move_count)
{
	struct vpad_commands *commands = bout_matcher();

	for (int i = 0; i < move_count; i++) {
		char notation[32];

		snprintf(notation, sizeof(notation), "%.15s%s", moves[i].motion,
			 buttons[moves[i].button]);
		if (vpad_command_add(commands, notation) < 0)
			errx(EXIT_FAILURE, "%s: %s", notation, vpad_error());
	}
	return commands;
}

static int64_t run_matcher(struct trial *trial)
{
	int before = allocations;
	struct vpad_commands *commands = make_matcher(trial->move_count);
	const struct vpad_event *event;
	struct vpad_match match;

	trial->set_up_allocations = allocations - before;
	before = allocations;

	int64_t start_ns = cpu_ns();

	for (int i = 0, index = 0; i < FRAMES; i++) {
		int64_t now_ns = i * NS_PER_SECOND / RATE;

		while ((event = next_event(trial->bout, &index, now_ns)))
			vpad_command_feed(commands, event);
		vpad_command_advance(commands, now_ns);
		while (vpad_command_take(commands, &match))
			trial->matches++;
	}

	int64_t spent_ns = cpu_ns() - start_ns;

	trial->play_allocations = allocations - before;
	vpad_command_free(commands);
	return spent_ns;
}

static int64_t run_rollback(struct trial *trial)
{
	struct vpad_commands *commands = make_matcher(trial->move_count);
	void *state = malloc(vpad_command_state_size());
	int64_t start_ns = cpu_ns();

	for (int i = 0; i < FRAMES; i++) {
		vpad_command_save(commands, state);
		vpad_command_restore(commands, state);
	}

	int64_t spent_ns = cpu_ns() - start_ns;

	free(state);
	vpad_command_free(commands);
	return spent_ns;
}

static double per_frame(int64_t (*run)(struct trial *), struct trial *trial)
{
	double best = INFINITY;

	for (int i = 0; i < ROUNDS; i++) {
		trial->matches = 0;
		best = fmin(best, (double)run(trial) / FRAMES);
	}
	return best;
}

static void compare(const struct bout *bout, int move_count)
{
	struct trial ours = { .bout = bout, .move_count = move_count };
	struct trial plain = ours, gated = ours, idle = ours;

	gated.gated = true;
	idle.bout = &(struct bout){ 0 };

	double ours_ns = per_frame(run_matcher, &ours);
	double plain_ns = per_frame(run_baseline, &plain);
	double gated_ns = per_frame(run_baseline, &gated);

	printf("%5d %7.1f %7.1f %8.0f %6.0fx %7.0f %5.1fx %6d/%d %6d/%d\n",
	       move_count, per_frame(run_matcher, &idle), ours_ns, plain_ns,
	       plain_ns / ours_ns, gated_ns, gated_ns / ours_ns, ours.matches,
	       plain.matches, ours.set_up_allocations, ours.play_allocations);
}

int main(void)
{
	struct bout bout = bout_play(1, SECONDS, false);

	make_moves();
	printf("ns a frame, over a simulated bout of %d s and %d events\n",
	       SECONDS, bout.count);
	puts("moves    idle    vpad     scan  ratio   gated  ratio     matches  allocations");
	for (int count = 10; count <= MAX_MOVES; count *= 10)
		compare(&bout, count);
	puts("gated: the scan, skipping moves whose button was not pressed; matches: vpad/scan;\n"
	     "allocations: in set-up/in play\n"
	     "targets: 10x the scan at 100 moves; idle the same for all; no allocation in play");
	printf("save and restore of %zu bytes: %.0f ns\n",
	       vpad_command_state_size(),
	       per_frame(run_rollback, &(struct trial){ .move_count = 100 }));
	free(bout.events);
	return 0;
}
