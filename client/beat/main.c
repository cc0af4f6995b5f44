#include "config.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "beat/builtin/charts.h"
#include "beat/report.h"
#include "beat/screens/screens.h"

#define EXIT_USAGE 2

static const char help[] =
	"Usage: vpad-beat [OPTION]... [FOLDER]...   choose a song; remember FOLDER\n"
	"       vpad-beat [OPTION]... CHART         play one chart\n"
	"A rhythm game for BMS charts, judged by the kernel's timestamps.\n"
	"\n"
	"  -a, --autoplay        watch the game play CHART, or its own song\n"
	"  -r, --replay[=N]      watch your best play of CHART, or play N\n"
	"      --render OUT.wav  write the autoplay or replay to a file instead\n"
	"      --notes           print CHART's notes\n"
	"      --info            print CHART's title, mode and more\n"
	"      --scores          print your plays of CHART\n"
	"      --set NAME=VALUE  change a setting, such as gauge=hard, and exit\n"
	"      --forget FOLDER   take FOLDER off the song list, and exit\n"
	"  -t, --terminal-keys   take keys from the terminal, not from devices\n"
	"  -D, --device NAME     play on this ALSA device\n"
	"  -h, --help            print this\n"
	"  -V, --version         print the version\n";

enum long_option {
	OPTION_RENDER = 256,
	OPTION_NOTES,
	OPTION_INFO,
	OPTION_SCORES,
	OPTION_SET,
	OPTION_FORGET,
};

struct request {
	struct booking booking;
	char **folders;
	bool (*report)(const struct booking *booking, struct problem *problem);
	const char *render, *forget, *device;
	int settings[SETTING_COUNT];
	bool is_set[SETTING_COUNT], sets_any;
	bool terminal_keys;
};

static _Noreturn void usage_error(const char *what)
{
	if (what)
		warnx("%s", what);
	fputs("Try 'vpad-beat --help'.\n", stderr);
	exit(EXIT_USAGE);
}

static void take_replay(struct request *request, const char *number)
{
	char *end = "";

	request->booking.performer = PERFORMER_REPLAY;
	request->booking.play = number ? strtoll(number, &end, 10) : 0;
	if (number && (*end || request->booking.play <= 0))
		usage_error("--replay takes a number that --scores prints");
}

/* A chart given by mistake in its place must not be overwritten. */
static void take_render(struct request *request, const char *path)
{
	const char *dot = strrchr(path, '.');

	if (!dot || strcasecmp(dot, ".wav") != 0)
		usage_error("--render takes a file name that ends in .wav");
	request->render = path;
}

static void take_setting(struct request *request, const char *assignment)
{
	struct problem problem;
	enum setting_id id;
	int value;

	if (!setting_parse(assignment, &id, &value, &problem))
		usage_error(problem.text);
	request->settings[id] = value;
	request->is_set[id] = request->sets_any = true;
}

static void take_option(struct request *request, int option)
{
	switch (option) {
	case 'a':
		request->booking.performer = PERFORMER_AUTOPLAY;
		break;
	case 'r':
		take_replay(request, optarg);
		break;
	case OPTION_RENDER:
		take_render(request, optarg);
		break;
	case OPTION_NOTES:
		request->report = report_notes;
		break;
	case OPTION_INFO:
		request->report = report_info;
		break;
	case OPTION_SCORES:
		request->report = report_scores;
		break;
	case OPTION_SET:
		take_setting(request, optarg);
		break;
	case OPTION_FORGET:
		request->forget = optarg;
		break;
	case 't':
		request->terminal_keys = true;
		break;
	case 'D':
		request->device = optarg;
		break;
	case 'h':
	case 'V':
		fputs(option == 'h' ? help : "vpad-beat " VERSION "\n", stdout);
		exit(EXIT_SUCCESS);
	default:
		usage_error(NULL);
	}
}

static bool is_folder(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void take_operands(struct request *request, char **operands)
{
	struct booking *booking = &request->booking;

	if (request->render && booking->performer == PERFORMER_PLAYER)
		booking->performer = PERFORMER_AUTOPLAY;
	if ((request->sets_any || request->forget) &&
	    (*operands || request->report || booking->performer))
		usage_error(
			"--set and --forget only change what is stored, and take no chart");

	bool needs_chart = request->report || booking->performer;
	if (*operands && (needs_chart || !is_folder(*operands)))
		booking->path = *operands++;
	else if (booking->performer == PERFORMER_AUTOPLAY && !request->report)
		booking->path = BUILTIN_DEFAULT;
	if (needs_chart && !booking->path)
		usage_error("a chart is needed");
	request->folders = operands;
	for (; *operands; operands++)
		if (booking->path || !is_folder(*operands))
			usage_error("give either one chart or folders");
}

static struct request parse_arguments(int count, char **arguments)
{
	static const struct option options[] = {
		{ "autoplay", no_argument, NULL, 'a' },
		{ "replay", optional_argument, NULL, 'r' },
		{ "render", required_argument, NULL, OPTION_RENDER },
		{ "notes", no_argument, NULL, OPTION_NOTES },
		{ "info", no_argument, NULL, OPTION_INFO },
		{ "scores", no_argument, NULL, OPTION_SCORES },
		{ "set", required_argument, NULL, OPTION_SET },
		{ "forget", required_argument, NULL, OPTION_FORGET },
		{ "terminal-keys", no_argument, NULL, 't' },
		{ "device", required_argument, NULL, 'D' },
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'V' },
		{ 0 },
	};
	struct request request = { .device = "default" };

	for (int option; (option = getopt_long(count, arguments, "ar::tD:hV",
					       options, NULL)) != -1;)
		take_option(&request, option);
	take_operands(&request, arguments + optind);
	return request;
}

/* The folder may be gone, and then has no real path. */
static bool forget_folder(struct store *store, const char *folder,
			  struct problem *problem)
{
	char *real = realpath(folder, NULL);
	bool removed = store_remove_folder(store, real ? real : folder);

	free(real);
	return removed ||
	       fail(problem,
		    "%s is not on the song list; if it is gone, give its full path",
		    folder);
}

static bool change_store(const struct request *request, struct problem *problem)
{
	struct store store;

	store_open(&store);
	for (enum setting_id id = 0; id < SETTING_COUNT; id++)
		if (request->is_set[id])
			store.settings[id] = request->settings[id];

	bool changed = store_save_settings(&store, problem) &&
		       (!request->forget ||
			forget_folder(&store, request->forget, problem));
	store_close(&store);
	return changed;
}

static void browse(struct game *game, char **folders)
{
	for (char **folder = folders; *folder; folder++) {
		char *real = realpath(*folder, NULL);

		if (!real || !store_add_folder(&game->store, real))
			fail(&game->notice, "Cannot add %s.", *folder);
		free(real);
	}
	library_open(&game->library, &game->store, &game->notice);
	if (*folders)
		select_screen(game);
	title_screen(game);
	library_close(&game->library);
}

static bool start_terminal(const struct input *input, struct problem *problem)
{
	const char *fault = terminal_start();

	if (fault)
		return fail(problem, "%s", fault);
	/* Only to learn whether the terminal has releases. */
	terminal_want_releases(input->from_terminal);
	terminal_want_releases(false);
	return true;
}

static bool run_game(const struct request *request, struct problem *problem)
{
	struct game game = { .device = request->device };
	const struct booking *booking = &request->booking;
	struct score score = { 0 };

	/* What is only watched needs no keys, but Escape should still work. */
	if (booking->performer && !isatty(STDIN_FILENO) &&
	    isatty(STDOUT_FILENO))
		dup2(STDOUT_FILENO, STDIN_FILENO);

	bool ran = (booking->performer ||
		    input_open(&game.input, request->terminal_keys, problem)) &&
		   start_terminal(&game.input, problem);
	if (ran) {
		store_open(&game.store);
		if (*game.store.problem.text)
			fail(&game.notice, "Nothing will be saved: %s",
			     game.store.problem.text);
		if (!booking->path)
			browse(&game, request->folders);
		else if (!(ran = perform(&game, booking, &score)))
			*problem = game.notice;
		store_close(&game.store);
	}
	terminal_stop();
	input_close(&game.input);
	if (score.lamp)
		print_score(&score);
	return ran;
}

int main(int count, char **arguments)
{
	struct request request = parse_arguments(count, arguments);
	struct problem problem;
	bool done;

	if (request.sets_any || request.forget)
		done = change_store(&request, &problem);
	else if (request.report)
		done = request.report(&request.booking, &problem);
	else if (request.render)
		done = render(&request.booking, request.render, &problem);
	else
		done = run_game(&request, &problem);
	if (done && (fflush(stdout) != 0 || ferror(stdout)))
		done = fail(&problem, "cannot write: %s", strerror(errno));
	if (!done)
		warnx("%s", problem.text);
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
