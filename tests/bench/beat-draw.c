/* The whole game in autoplay on a pseudo-terminal, at 120 frames a second. */
#include "config.h"

#include <err.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../unit/scratch-folder.h"
#include "common/clock.h"

#define FPS 120
/* Past loading and the lead-in. */
#define SETTLE_SECONDS 4
#define SECONDS 8

/* One measure of 16 seconds. */
/* clang-format off */
#define TIMES_8(text) text text text text text text text text
#define LANE(channel, beat) "#000" #channel ":" TIMES_8(TIMES_8(beat)) "\n"
static const char double_chart[] = "#BPM 15\n"
	LANE(11, "01000000") LANE(13, "00010000") LANE(14, "00000100")
	LANE(19, "00000001") LANE(22, "01000000") LANE(23, "00010000")
	LANE(25, "00000100") LANE(28, "00000001") LANE(16, "01") LANE(26, "0001");
/* clang-format on */

static pid_t start_game(const char *chart, struct winsize size, int *terminal)
{
	pid_t game = forkpty(terminal, NULL, NULL, &size);

	if (game < 0)
		err(EXIT_FAILURE, "forkpty");
	if (game)
		return game;
	setenv("TERM", "xterm-256color", 1);
	setenv("LC_ALL", "C.UTF-8", 1);
	unsetenv("NO_COLOR");
	execlp("vpad-beat", "vpad-beat", "--autoplay", "--device=absent", chart,
	       NULL);
	_exit(EXIT_FAILURE);
}

static size_t drain(int terminal, int seconds)
{
	static char bytes[1 << 16];
	size_t total = 0;

	for (int64_t end = clock_now() + seconds * NS_PER_SECOND;
	     clock_now() < end;) {
		ssize_t length = read(terminal, bytes, sizeof(bytes));

		if (length <= 0)
			errx(EXIT_FAILURE, "the game ended early");
		total += length;
	}
	return total;
}

static double cpu_seconds(pid_t process)
{
	struct timespec time = { 0 };
	clockid_t clock;

	if (clock_getcpuclockid(process, &clock) == 0)
		clock_gettime(clock, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / NS_PER_SECOND;
}

static void measure(const char *name, const char *chart, int columns, int rows)
{
	struct rusage usage;
	int terminal;
	pid_t game = start_game(
		chart, (struct winsize){ .ws_row = rows, .ws_col = columns },
		&terminal);

	drain(terminal, SETTLE_SECONDS);

	double before = cpu_seconds(game);
	size_t bytes = drain(terminal, SECONDS);
	double used = cpu_seconds(game) - before;
	kill(game, SIGKILL);
	wait4(game, NULL, 0, &usage);
	close(terminal);
	printf("%s at %dx%d: %.1f%% of a core (target 5%%), %zu bytes a frame, %ld MiB at most\n",
	       name, columns, rows, 100 * used / SECONDS, bytes / SECONDS / FPS,
	       usage.ru_maxrss >> 10);
}

int main(void)
{
	scratch_folder_enter();
	atexit(scratch_folder_remove);
	write_file("double.bms", double_chart);
	measure("Built-in 7K ANOTHER", "builtin:7k-another", 80, 24);
	measure("Built-in 7K ANOTHER", "builtin:7k-another", 200, 60);
	measure("14K, 40 notes a second", "double.bms", 80, 24);
	measure("14K, 40 notes a second", "double.bms", 200, 60);
	return EXIT_SUCCESS;
}
