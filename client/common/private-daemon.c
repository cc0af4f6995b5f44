/*
 * program --lifeline--> keeper --> vpadd --stderr--> keeper --report--> program
 *
 * The keeper outlives the program just long enough to clean up, which the
 * program cannot do itself after SIGKILL or a crash.
 */
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/private-daemon.h"

#define READY "vpadd: listening on "

struct launch {
	bool isolated;
	char program[PATH_MAX + 16], config[2 * PATH_MAX];
	char folder[PATH_MAX], socket[PATH_MAX + 16], fifo[PATH_MAX + 16];
};

static const char *variable(const char *name)
{
	const char *value = getenv(name);

	return value && *value ? value : NULL;
}

/* Uninstalled programs are TOP/client/NAME/.libs/PROGRAM. */
static void prefer_build_tree(struct launch *launch)
{
	char top[PATH_MAX], *tail;

	if (!realpath("/proc/self/exe", top) || !strstr(top, "/.libs/"))
		return;
	for (int i = 0; i < 4 && (tail = strrchr(top, '/')); i++)
		*tail = '\0';
	snprintf(launch->program, sizeof(launch->program), "%s/daemon/vpadd",
		 top);
	snprintf(launch->config, sizeof(launch->config), "%s/%s/conf",
		 TOP_SRCDIR[0] == '/' ? "" : top, TOP_SRCDIR);
}

static void find_program(struct launch *launch)
{
	strcpy(launch->program, BINDIR "/vpadd");
	prefer_build_tree(launch);
	if (variable("VPADD"))
		snprintf(launch->program, sizeof(launch->program), "%s",
			 variable("VPADD"));
	if (variable("VPAD_CONFIG"))
		snprintf(launch->config, sizeof(launch->config), "%s",
			 variable("VPAD_CONFIG"));
}

static bool make_folder(struct launch *launch)
{
	const char *parent = variable("XDG_RUNTIME_DIR");

	/* After su, the variable still names the other user's folder. */
	if (!parent || access(parent, W_OK) < 0)
		parent = P_tmpdir;
	snprintf(launch->folder, sizeof(launch->folder), "%s/vpad-XXXXXX",
		 parent);
	if (!mkdtemp(launch->folder))
		return false;
	snprintf(launch->socket, sizeof(launch->socket), "%s/socket",
		 launch->folder);
	return true;
}

static void remove_folder(const struct launch *launch)
{
	unlink(launch->socket);
	unlink(launch->fifo);
	rmdir(launch->folder);
}

/* Read-write, so that opening does not block and writing raises no SIGPIPE. */
static int open_fifo(struct launch *launch, const char *description)
{
	snprintf(launch->fifo, sizeof(launch->fifo), "%s/keys", launch->folder);
	if (mkfifo(launch->fifo, 0600) < 0)
		return -1;

	int fd = open(launch->fifo, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	if (fd >= 0)
		dprintf(fd, "%s", description);
	return fd;
}

static _Noreturn void run_daemon(struct launch *launch, int log)
{
	char *arguments[9] = { launch->program, "--socket", launch->socket };
	int count = 3;

	if (*launch->config) {
		arguments[count++] = "-c";
		arguments[count++] = launch->config;
	}
	if (*launch->fifo) {
		arguments[count++] = "--input";
		arguments[count++] = launch->fifo;
	}
	if (launch->isolated)
		arguments[count++] = "--no-devices";
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	dup2(log, STDOUT_FILENO);
	dup2(log, STDERR_FILENO);
	execvp(launch->program, arguments);
	dprintf(STDERR_FILENO, "cannot run %s: %s\n", launch->program,
		strerror(errno));
	_exit(EXIT_FAILURE);
}

/* Passes on what the daemon says, until it or the program ends. */
static void relay(int log, int lifeline)
{
	struct pollfd fds[] = { { log, POLLIN, 0 }, { lifeline, POLLIN, 0 } };
	char text[512];

	while (poll(fds, 2, -1) < 0 || !fds[1].revents) {
		ssize_t length = read(log, text, sizeof(text));

		if (length <= 0)
			return;
		send(lifeline, text, length, MSG_NOSIGNAL | MSG_DONTWAIT);
	}
}

static _Noreturn void run_keeper(struct launch *launch, int lifeline)
{
	int log[2];
	pid_t daemon = -1;

	/* Away from the terminal, its signals and the program's files. */
	setsid();
	dup2(lifeline, STDIN_FILENO);
	dup2(lifeline, STDOUT_FILENO);
	dup2(lifeline, STDERR_FILENO);
	closefrom(STDERR_FILENO + 1);
	if (pipe2(log, O_CLOEXEC) == 0 && (daemon = fork()) == 0)
		run_daemon(launch, log[1]);
	if (daemon > 0) {
		close(log[1]);
		relay(log[0], STDIN_FILENO);
		kill(daemon, SIGTERM);
		waitpid(daemon, NULL, 0);
	}
	remove_folder(launch);
	_exit(EXIT_SUCCESS);
}

/* Keeps the daemon's latest words in `error`. */
static bool await_ready(struct private_daemon *daemon)
{
	char line[sizeof(daemon->error)], c;
	size_t length = 0;

	strcpy(daemon->error, "vpadd ended without a word");
	while (TEMP_FAILURE_RETRY(read(daemon->lifeline, &c, 1)) == 1) {
		if (c != '\n') {
			line[length] = c;
			length += length < sizeof(line) - 1;
			continue;
		}
		line[length] = '\0';
		if (strncmp(line, READY, strlen(READY)) == 0)
			return true;
		memcpy(daemon->error, line, length + 1);
		length = 0;
	}
	return false;
}

static bool start_keeper(struct private_daemon *daemon, struct launch *launch,
			 const char *description)
{
	int ends[2];

	if (!make_folder(launch) ||
	    (description &&
	     (daemon->input = open_fifo(launch, description)) < 0) ||
	    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
		return false;
	daemon->keeper = fork();
	if (daemon->keeper == 0)
		run_keeper(launch, ends[1]);
	close(ends[1]);
	daemon->lifeline = ends[0];
	return daemon->keeper > 0;
}

static bool start(struct private_daemon *daemon, const char *description,
		  bool isolated)
{
	struct launch launch = { .isolated = isolated };

	*daemon = (struct private_daemon){ .input = -1, .lifeline = -1 };
	find_program(&launch);
	if (!start_keeper(daemon, &launch, description)) {
		snprintf(daemon->error, sizeof(daemon->error),
			 "cannot start a private vpadd: %s", strerror(errno));
		close(daemon->input);
		close(daemon->lifeline);
		remove_folder(&launch);
		return false;
	}
	if (!await_ready(daemon)) {
		private_daemon_stop(daemon);
		return false;
	}
	setenv("VPAD_SOCKET", launch.socket, true);
	return true;
}

bool private_daemon_start(struct private_daemon *daemon,
			  const char *description)
{
	return start(daemon, description, false);
}

bool private_daemon_start_isolated(struct private_daemon *daemon,
				   const char *description)
{
	return start(daemon, description, true);
}

void private_daemon_stop(struct private_daemon *daemon)
{
	if (daemon->keeper <= 0)
		return;
	close(daemon->lifeline);
	TEMP_FAILURE_RETRY(waitpid(daemon->keeper, NULL, 0));
	if (daemon->input >= 0)
		close(daemon->input);
	daemon->keeper = 0;
	daemon->input = -1;
}
