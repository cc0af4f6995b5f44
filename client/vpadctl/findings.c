#include "config.h"

#include <stdarg.h>
#include <string.h>

#include "command.h"
#include "findings.h"

static void print_lines(const char *label, char *text)
{
	make_harmless(text);
	for (const char *line; (line = strsep(&text, "\n")); label = "")
		printf("%-8s %s\n", label, line);
}

void find(struct findings *findings, enum verdict verdict, const char *check,
	  const char *fix, const char *format, ...)
{
	static const char *const words[] = { "ok", "note", "problem" };
	char text[4096];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	findings->problems += verdict == VERDICT_PROBLEM;
	if (findings->list) {
		json_array_append_new(
			findings->list,
			json_pack("{ss ss so so?}", "check", check, "status",
				  words[verdict], "message", json_text(text),
				  "fix", fix ? json_text(fix) : NULL));
		return;
	}
	print_lines(words[verdict], text);
	if (fix) {
		snprintf(text, sizeof(text), "%s", fix);
		print_lines("  fix:", text);
	}
	flush_output();
}

int findings_finish(struct findings *findings)
{
	int problems = findings->problems;

	if (findings->list)
		print_json(json_pack("{sb so}", "ok", !problems, "findings",
				     findings->list));
	else if (problems)
		printf("\n%d problem%s.\n", problems, problems == 1 ? "" : "s");
	else
		puts("\nNothing is wrong.");
	return problems ? EXIT_FAILURE : EXIT_SUCCESS;
}
