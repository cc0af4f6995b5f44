#include "config.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "common/nearest.h"

static const struct command *const commands[] = {
	&list_command,	 &bind_command, &monitor_command,
	&doctor_command, &show_command, &watch_command,
	&record_command, &run_command,	&reload_command,
};

static void print_help(void)
{
	puts("Usage: vpadctl COMMAND [ARGUMENT]...\n"
	     "Set up, watch and use the virtual pads that vpadd serves.\n");
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++)
		printf("  %-8s %s\n", commands[i]->name, commands[i]->summary);
	puts("\n'vpadctl COMMAND --help' says more, and so does vpadctl(1).\n"
	     "  -h, --help     show this help\n"
	     "      --version  show the version");
}

static const struct command *find_command(const char *name)
{
	struct nearest nearest = { .typed = name };

	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		if (!strcmp(name, commands[i]->name))
			return commands[i];
		nearest_offer(&nearest, commands[i]->name);
	}
	if (*name == '-')
		bad_usage("unknown option '%s'; a command comes first", name);
	bad_usage("unknown command '%s'%s", name, nearest_hint(&nearest));
}

int main(int argc, char **argv)
{
	int status = EXIT_SUCCESS;

	setlocale(LC_CTYPE, "");
	/* A closed pipe ends us quietly, even if our parent ignores it. */
	signal(SIGPIPE, SIG_DFL);
	if (argc < 2)
		bad_usage("no command given");
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") ||
	    !strcmp(argv[1], "help")) {
		print_help();
	} else if (!strcmp(argv[1], "--version")) {
		puts("vpadctl " VERSION);
	} else {
		command = find_command(argv[1]);
		status = command->run(argc - 1, argv + 1);
	}
	flush_output();
	return status;
}
