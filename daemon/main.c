#include "config.h"

#include <errno.h>
#include <getopt.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "log.h"
#include "serve/listener.h"
#include "service.h"
#include "source/device.h"
#include "source/recording.h"
#include "trace.h"

enum {
	EXIT_USAGE = 2,
	MAX_INPUTS = 256,
	MAX_REPORTED_ERRORS = 10000,
};

struct arguments {
	const char *config, *socket, *trace;
	bool check, no_devices;
	const char *inputs[MAX_INPUTS];
	int input_count;
};

static const char usage[] =
	"Usage: vpadd [-c PATH] [--socket PATH] [--input FILE]...\n"
	"       vpadd [-c PATH] --check\n"
	"       vpadd [-c PATH] --trace PAD --input FILE...\n"
	"Serve keyboards, mice and joysticks to games as virtual pads.\n"
	"\n"
	"  -c, --config PATH  read this file or folder, not the installed ones\n"
	"      --socket PATH  listen here (default: $VPAD_SOCKET, else " DEFAULT_SOCKET
	")\n"
	"      --input FILE   add an evemu recording, or a FIFO of one, as a device\n"
	"      --no-devices   serve the recordings alone, not the machine's devices\n"
	"      --check        report every error in the configuration, and exit\n"
	"      --trace PAD    print the events that the recordings give, and exit\n"
	"  -h, --help         show this help\n"
	"      --version      show the version\n";

static struct server server;
static struct watch signals;

static _Noreturn void bad_usage(const char *cause)
{
	if (cause)
		fprintf(stderr, "vpadd: %s\n", cause);
	fputs("Try 'vpadd --help'.\n", stderr);
	exit(EXIT_USAGE);
}

static void add_input(struct arguments *arguments, const char *path)
{
	if (arguments->input_count == MAX_INPUTS)
		bad_usage("more inputs than the limit of 256");
	arguments->inputs[arguments->input_count++] = path;
}

static void take_option(struct arguments *arguments, int option)
{
	switch (option) {
	case 'c':
		if (arguments->config)
			bad_usage("-c takes one file or folder");
		arguments->config = optarg;
		break;
	case 's':
		arguments->socket = optarg;
		break;
	case 'i':
		add_input(arguments, optarg);
		break;
	case 'n':
		arguments->no_devices = true;
		break;
	case 'k':
		arguments->check = true;
		break;
	case 't':
		arguments->trace = optarg;
		break;
	case 'h':
		fputs(usage, stdout);
		exit(EXIT_SUCCESS);
	case 'v':
		puts("vpadd " VERSION);
		exit(EXIT_SUCCESS);
	default:
		bad_usage(NULL);
	}
}

static void parse_arguments(struct arguments *arguments, int argc, char **argv)
{
	static const struct option options[] = {
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "input", required_argument, NULL, 'i' },
		{ "no-devices", no_argument, NULL, 'n' },
		{ "check", no_argument, NULL, 'k' },
		{ "trace", required_argument, NULL, 't' },
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'v' },
		{ 0 },
	};

	/* The leading - keeps the order, so `--input A B` adds both. */
	for (int option;
	     (option = getopt_long(argc, argv, "-c:h", options, NULL)) != -1;) {
		if (option == 1 && !arguments->input_count)
			bad_usage(
				"unexpected argument; a configuration goes after -c");
		take_option(arguments, option == 1 ? 'i' : option);
	}
	if (optind < argc)
		bad_usage("unexpected argument");
	if (arguments->check && (arguments->trace || arguments->input_count))
		bad_usage("--check takes no --trace or --input");
	if (arguments->trace && !arguments->input_count)
		bad_usage("--trace needs an --input");
	if (!arguments->socket)
		arguments->socket = socket_path();
}

static _Noreturn void stop(void)
{
	service_stopping();
	listener_stop();
	/* No reader may run on. The kernel ungrabs, and tells the clients. */
	pthread_mutex_lock(&device_lock);
	exit(EXIT_SUCCESS);
}

static void on_signal(void *data)
{
	struct signalfd_siginfo info;
	struct report report = { stderr, 50, .warn = true };

	if (read(signals.fd, &info, sizeof(info)) != sizeof(info))
		return;
	if (info.ssi_signo == SIGHUP) {
		server_reload(&server, &report);
		server_review(&server);
	} else if (info.ssi_signo == SIGTSTP) {
		server_suspend(&server);
	} else {
		stop();
	}
}

/* Before any thread starts, so that all inherit the mask. */
static bool catch_signals(void)
{
	sigset_t set;

	/* A daemon stopped for writing to its terminal would keep its grabs. */
	signal(SIGTTOU, SIG_IGN);
	signal(SIGTTIN, SIG_IGN);
	signal(SIGPIPE, SIG_IGN);
	sigemptyset(&set);
	sigaddset(&set, SIGHUP);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGTSTP);
	sigprocmask(SIG_SETMASK, &set, NULL);
	signals.fd = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
	signals.ready = on_signal;
	if (signals.fd >= 0 && !loop_add(&signals, EPOLLIN))
		return true;
	log_error("cannot catch signals: %s", strerror(errno));
	return false;
}

static void tune_process(void)
{
	struct rlimit files;

	if (!getrlimit(RLIMIT_NOFILE, &files)) {
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
	/* Readers allocate only while they open; an arena each is waste. */
	mallopt(M_ARENA_MAX, 1);
}

static int serve(const struct arguments *arguments, struct report *report)
{
	tune_process();
	if (!server_init(&server) || !catch_signals())
		return EXIT_FAILURE;
	for (int i = 0; i < arguments->input_count; i++)
		recording_add(arguments->inputs[i], report);
	if (report->errors || !listener_start(&server, arguments->socket))
		return EXIT_FAILURE;
	service_ready();
	for (;;)
		loop_dispatch();
}

static int run_trace(const struct arguments *arguments, struct report *report)
{
	bool done = trace(&server.config.layers, arguments->trace,
			  arguments->inputs, arguments->input_count, report);

	if (fflush(stdout) || ferror(stdout)) {
		if (errno != EPIPE)
			log_error("cannot write: %s", strerror(errno));
		return EXIT_FAILURE;
	}
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
	struct arguments arguments = { 0 };
	struct report report = { stderr, MAX_REPORTED_ERRORS, .warn = true };

	setlocale(LC_CTYPE, "C.UTF-8");
	parse_arguments(&arguments, argc, argv);
	server.no_devices = arguments.no_devices;
	server.config_path = arguments.config;
	if (!system_config_load(&server.config, arguments.config, &report))
		return EXIT_FAILURE;
	if (arguments.check)
		return EXIT_SUCCESS;
	return arguments.trace ? run_trace(&arguments, &report)
			       : serve(&arguments, &report);
}
