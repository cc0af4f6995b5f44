/* What all of vpadctl's commands share. */
#pragma once

#include <stdlib.h>

#include "common/macros.h"
#include "vpad.h"

enum {
	EXIT_USAGE = 2,
};

struct command {
	const char *name;
	const char *arguments;
	const char *summary;
	const char *help;
	/* argv[0] is the command's name. Returns the exit status. */
	int (*run)(int argc, char **argv);
};

extern const struct command bind_command, doctor_command, list_command,
	monitor_command, record_command, reload_command, run_command,
	show_command, watch_command;

/* The one that is running, or NULL. */
extern const struct command *command;

/* A long option. It sets `given`, or takes a value. A NULL name ends a list. */
struct flag {
	const char *name;
	bool *given;
	const char **value;
	char letter;
};

/*
 * Reads the options, wherever they stand, and returns the other words, which
 * end in NULL. It answers --help and --version, and exits on bad usage.
 */
char **parse_arguments(int argc, char **argv, const struct flag *flags,
		       int least, int most);

/* Replaces control characters, but for newlines. */
void make_harmless(char *text);

/* These write one harmless message to stderr. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void bad_usage(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns a libvpad result that is no error; else dies with vpad_error(). */
int must(int result);

/* Returns the memory; if it is NULL, dies. */
void *must_have(void *memory);

/* vpad_open(), or death. */
struct vpad *open_pad(const char *name);

/* Dies if what was printed could not be written. */
void flush_output(void);

/* vpad_wait() for ever, but ends the program if its reader has gone. */
void wait_while_read(struct vpad *pad);
