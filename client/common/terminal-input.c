/*
 * Bytes from the terminal to keys. ncurses can only match fixed strings, which
 * the kitty keyboard protocol's sequences are not.
 */
#include "config.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "common/terminal-private.h"

/* How long the rest of a sequence may take before ESC is the Escape key. */
#define SEQUENCE_WAIT_MS 25
#define KITTY_CONTROL 4
#define KITTY_EVENT_TYPES 2

static char pending[256];
static size_t pending_length;
static bool has_releases;

static bool read_more(int timeout_ms)
{
	struct pollfd input = { STDIN_FILENO, POLLIN, 0 };

	if (pending_length == sizeof(pending) - 1 ||
	    poll(&input, 1, timeout_ms) <= 0)
		return false;

	ssize_t length = read(STDIN_FILENO, pending + pending_length,
			      sizeof(pending) - 1 - pending_length);
	if (length <= 0) {
		/* The terminal is gone, even if SIGHUP is ignored. */
		exit(EXIT_FAILURE);
	}
	pending_length += length;
	pending[pending_length] = '\0';
	return true;
}

static void consume(size_t length)
{
	pending_length -= length;
	memmove(pending, pending + length, pending_length + 1);
}

static uint32_t key_of_sequence(char final, unsigned long number)
{
	static const uint32_t tilde_keys[] = {
		[1] = TERMINAL_HOME,	  [3] = TERMINAL_DELETE,
		[4] = TERMINAL_END,	  [5] = TERMINAL_PAGE_UP,
		[6] = TERMINAL_PAGE_DOWN,
	};

	if (final >= 'A' && final <= 'D')
		return TERMINAL_UP + (final - 'A');
	if (final == 'H' || final == 'F')
		return final == 'H' ? TERMINAL_HOME : TERMINAL_END;
	if (final == '~' && number < ARRAY_LENGTH(tilde_keys))
		return tilde_keys[number];
	return final == 'u' && number < TERMINAL_UP ? number : 0;
}

/* CSI number ; modifiers : action final */
static bool parse_sequence(char *text, char final, struct terminal_input *input)
{
	unsigned long modifiers = 0, action = 1;

	if (*text == '?') {
		if (final == 'u')
			has_releases =
				strtoul(text + 1, NULL, 10) & KITTY_EVENT_TYPES;
		return false;
	}
	if (final == 'I' || final == 'O') {
		input->type =
			final == 'I' ? TERMINAL_FOCUS_IN : TERMINAL_FOCUS_OUT;
		return true;
	}
	input->key = key_of_sequence(final, strtoul(text, &text, 10));
	if (*text == ';')
		modifiers = strtoul(text + 1, &text, 10) - 1;
	if (*text == ':')
		action = strtoul(text + 1, &text, 10);
	if (action < 1 || action > 3)
		return false;
	input->action = (enum terminal_action)(action - 1);

	/* The protocol keeps Ctrl-C from the tty driver. */
	if (modifiers & KITTY_CONTROL && input->action == TERMINAL_PRESS &&
	    input->key == 'c')
		raise(SIGINT);
	return input->key != 0;
}

static bool take_sequence(struct terminal_input *input)
{
	size_t end;

	do
		end = 2 + strspn(pending + 2, "0123456789:;<=>?");
	while (end == pending_length && read_more(SEQUENCE_WAIT_MS));

	bool whole = end < pending_length;
	bool known = whole && parse_sequence(pending + 2, pending[end], input);
	consume(end + whole);
	return known;
}

static bool take_character(struct terminal_input *input)
{
	wchar_t c = 0;
	int length;

	do
		length = (int)mbrtowc(&c, pending, pending_length,
				      &(mbstate_t){ 0 });
	while (length == -2 && read_more(SEQUENCE_WAIT_MS));

	consume(length > 0 ? length : 1);
	input->key = c == '\n'	 ? TERMINAL_ENTER
		     : c == '\b' ? TERMINAL_BACKSPACE
				 : c;
	return length > 0;
}

bool terminal_read(struct terminal_input *input)
{
	*input = (struct terminal_input){ 0 };
	if (terminal_take_signal(input))
		return true;
	while (pending_length || read_more(0)) {
		bool escape = pending[0] == '\033';

		if (escape && pending_length == 1)
			read_more(SEQUENCE_WAIT_MS);
		*input = (struct terminal_input){ .type = TERMINAL_KEY };
		if (escape && (pending[1] == '[' || pending[1] == 'O')
			    ? take_sequence(input)
			    : take_character(input))
			return true;
	}
	return false;
}

bool terminal_has_releases(void)
{
	return has_releases;
}
