#include "config.h"

#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "common/terminal-private.h"

#include <term.h>

#define FOCUS_ON "\033[?1004h"
#define FOCUS_OFF "\033[?1004l"
/* Kitty: push unambiguous codes, event types and all keys; then query. */
#define RELEASES_ON "\033[>11u\033[?u"
#define RELEASES_OFF "\033[<u"

static volatile sig_atomic_t active, releases_wanted, resized, stop_asked;
static struct termios shell_mode;
/*
 * What endwin() would send, ready for a signal handler, which cannot call it.
 */
static char farewell[256];
static bool unicode;
static int colors;

static void send_codes(const char *codes)
{
	/* A terminal that has gone needs no codes. */
	if (write(STDOUT_FILENO, codes, strlen(codes)) < 0)
		return;
}

/* The Linux console prints the tail of sequences that it does not know. */
static bool knows_extensions(void)
{
	return strncmp(termname(), "linux", 5) != 0;
}

static void enter_modes(void)
{
	send_codes(FOCUS_ON);
	if (releases_wanted)
		send_codes(RELEASES_ON);
}

static void leave_modes(void)
{
	if (releases_wanted)
		send_codes(RELEASES_OFF);
	send_codes(FOCUS_OFF);
	/* Keys meant for us must not reach the shell. */
	tcflush(STDIN_FILENO, TCIFLUSH);
}

static void on_fatal_signal(int number)
{
	if (active) {
		leave_modes();
		send_codes(farewell);
		tcsetattr(STDIN_FILENO, TCSANOW, &shell_mode);
	}
	raise(number);
}

static void on_resize(int number)
{
	resized = true;
}

static void on_stop(int number)
{
	stop_asked = true;
}

/* Leaves alone what the program handles itself or was told to ignore. */
static void catch_signal(int number, void (*handler)(int), int flags)
{
	struct sigaction old;
	struct sigaction new = { .sa_handler = handler, .sa_flags = flags };

	if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
		sigaction(number, &new, NULL);
}

/* Before newterm(), so that ncurses installs no handlers of its own. */
static void catch_signals(void)
{
	static const int fatal[] = { SIGHUP,  SIGINT,  SIGQUIT, SIGILL,
				     SIGTRAP, SIGABRT, SIGBUS,	SIGFPE,
				     SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
				     SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ,
				     SIGSYS };

	for (size_t i = 0; i < ARRAY_LENGTH(fatal); i++)
		catch_signal(fatal[i], on_fatal_signal, SA_RESETHAND);
	catch_signal(SIGWINCH, on_resize, SA_RESTART);
	catch_signal(SIGTSTP, on_stop, SA_RESTART);
}

static void prepare_farewell(void)
{
	const char *codes[] = { exit_attribute_mode, orig_pair, cursor_normal,
				exit_ca_mode ? exit_ca_mode : clear_screen };
	size_t length = 0;

	for (size_t i = 0; i < ARRAY_LENGTH(codes); i++)
		if (codes[i] && length + strlen(codes[i]) < sizeof(farewell))
			length += sprintf(farewell + length, "%s", codes[i]);
}

static void start_colors(void)
{
	const char *no_color = getenv("NO_COLOR");

	colors = 0;
	if ((no_color && *no_color) || !has_colors())
		return;
	start_color();
	use_default_colors();
	/* Direct-colour terminals have no palette beyond the first eight. */
	colors = COLORS == 256 ? 256 : 8;
}

const char *terminal_start(void)
{
	if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &shell_mode) < 0)
		return "standard input and output must be a terminal";
	setlocale(LC_CTYPE, "");
	unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
	catch_signals();
	/* Over SSH, TERM often names a new terminal that this host lacks. */
	if (!newterm(NULL, stdout, stdin) &&
	    !newterm("xterm-256color", stdout, stdin))
		return "the terminal is unknown; check TERM";
	if (!cursor_address) {
		endwin();
		return "the terminal cannot move its cursor; check TERM";
	}
	/*
	 * Until it has been resumed once, ncurses writes at each cursor move.
	 */
	endwin();
	refresh();
	prepare_farewell();
	active = true;
	atexit(terminal_stop);

	cbreak();
	noecho();
	nonl();
	curs_set(0);
	leaveok(stdscr, TRUE);
	typeahead(-1);
	start_colors();
	refresh();
	enter_modes();
	return NULL;
}

void terminal_stop(void)
{
	if (!active)
		return;
	leave_modes();
	endwin();
	active = releases_wanted = false;
}

bool terminal_unicode(void)
{
	return unicode;
}

int terminal_colors(void)
{
	return colors;
}

void terminal_want_releases(bool wanted)
{
	if (wanted == releases_wanted || !knows_extensions())
		return;
	releases_wanted = wanted;
	send_codes(wanted ? RELEASES_ON : RELEASES_OFF);
}

static void suspend(void)
{
	leave_modes();
	endwin();
	active = false;
	signal(SIGTSTP, SIG_DFL);
	raise(SIGTSTP);
	catch_signal(SIGTSTP, on_stop, SA_RESTART);
	active = true;
	refresh();
	enter_modes();
	resized = true;
}

static void follow_size(void)
{
	struct winsize size;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row &&
	    size.ws_col)
		resize_term(size.ws_row, size.ws_col);
	clearok(curscr, TRUE);
}

bool terminal_take_signal(struct terminal_input *input)
{
	/* The program first hears FOCUS_OUT, so that it can drop its claim. */
	static bool warned;

	if (warned) {
		warned = false;
		stop_asked = false;
		suspend();
		input->type = TERMINAL_FOCUS_IN;
	} else if (stop_asked) {
		warned = true;
		input->type = TERMINAL_FOCUS_OUT;
	} else if (resized) {
		resized = false;
		follow_size();
		input->type = TERMINAL_RESIZE;
	} else {
		return false;
	}
	return true;
}
