#include "config.h"

#include <errno.h>
#include <getopt.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "common/nearest.h"
#include "common/terminal.h"

enum {
	MAX_FLAGS = 8,
	FIRST_FLAG = 256,
};

const struct command *command;

void make_harmless(char *text)
{
	for (char *c = text; *c; c++) {
		/* In UTF-8, this starts the second set of control codes. */
		if (*c == '\xc2' && (c[1] & 0xe0) == 0x80)
			*c = c[1] = '?';
		if (((unsigned char)*c < ' ' && *c != '\n') || *c == 0x7f)
			*c = '?';
	}
}

static PRINTF_LIKE(1, 0) void say_list(const char *format, va_list arguments)
{
	char text[4096];

	vsnprintf(text, sizeof(text), format, arguments);
	make_harmless(text);
	terminal_stop();
	fprintf(stderr, "vpadctl: %s\n", text);
}

void say(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(format, arguments);
	va_end(arguments);
}

void die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(format, arguments);
	va_end(arguments);
	exit(EXIT_FAILURE);
}

void bad_usage(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say_list(format, arguments);
	va_end(arguments);
	if (command)
		fprintf(stderr, "Usage: vpadctl %s %s\n", command->name,
			command->arguments);
	else
		fputs("Try 'vpadctl --help'.\n", stderr);
	exit(EXIT_USAGE);
}

int must(int result)
{
	if (result < 0)
		die("%s", vpad_error());
	return result;
}

void *must_have(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

struct vpad *open_pad(const char *name)
{
	struct vpad *pad;

	must(vpad_open(name, NULL, &pad));
	return pad;
}

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		die("cannot write the output: %s", strerror(errno));
}

/* Waiting for the next write to fail would leave the keyboard claimed. */
void wait_while_read(struct vpad *pad)
{
	struct pollfd output = { .fd = STDOUT_FILENO };

	while (!vpad_wait(pad, NS_PER_SECOND))
		if (poll(&output, 1, 0) > 0)
			raise(SIGPIPE);
}

static _Noreturn void print_help(void)
{
	printf("Usage: vpadctl %s %s\n%s.\n%s%s", command->name,
	       command->arguments, command->summary, *command->help ? "\n" : "",
	       command->help);
	flush_output();
	exit(EXIT_SUCCESS);
}

static _Noreturn void reject_option(const char *word,
				    const struct option *options)
{
	struct nearest nearest = { .typed = word + strspn(word, "-") };

	if (optopt && optopt < FIRST_FLAG && strncmp(word, "--", 2) != 0)
		bad_usage("unknown option '-%c'", optopt);
	if (optopt)
		bad_usage("'%s': that option takes no value", word);
	for (; options->name; options++)
		nearest_offer(&nearest, options->name);
	bad_usage("unknown option '%s'%s%s%s", word,
		  nearest.best ? "; did you mean --" : "",
		  nearest.best ? nearest.best : "", nearest.best ? "?" : "");
}

static void take_flag(const struct flag *flags, int option)
{
	for (int i = 0; flags[i].name; i++) {
		if (option != FIRST_FLAG + i && option != flags[i].letter)
			continue;
		if (flags[i].value)
			*flags[i].value = optarg;
		else
			*flags[i].given = true;
	}
}

char **parse_arguments(int argc, char **argv, const struct flag *flags,
		       int least, int most)
{
	struct option options[MAX_FLAGS + 3] = {
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'V' },
	};
	char letters[2 * MAX_FLAGS + 3] = ":h", *letter = letters + 2;

	for (int i = 0; flags[i].name; i++) {
		options[i + 2] =
			(struct option){ flags[i].name, flags[i].value != NULL,
					 NULL, FIRST_FLAG + i };
		if (flags[i].letter)
			letter += sprintf(letter, "%c%s", flags[i].letter,
					  flags[i].value ? ":" : "");
	}
	for (int option;
	     (option = getopt_long(argc, argv, letters, options, NULL)) >= 0;) {
		if (option == 'h')
			print_help();
		if (option == 'V')
			exit(puts("vpadctl " VERSION) < 0);
		if (option == '?')
			reject_option(argv[optind - 1], options);
		if (option == ':')
			bad_usage("'%s' needs a value", argv[optind - 1]);
		take_flag(flags, option);
	}
	if (argc - optind < least)
		bad_usage("%s needs more arguments", command->name);
	if (argc - optind > most)
		bad_usage("unexpected argument '%s'", argv[optind + most]);
	return argv + optind;
}
