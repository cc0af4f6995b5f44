#include "config.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "command.h"
#include "json.h"
#include "names.h"

enum {
	COMMENT_COLUMN = 56,
};

static void print_as_json(const struct vpad *pad, const char *name,
			  const struct vpad_binding *bindings, int count)
{
	json_t *objects = json_array();

	for (const struct vpad_binding *binding = bindings;
	     binding < bindings + count; binding++)
		json_array_append_new(
			objects,
			json_pack("{ss ss ss ss ss sb sb ss si}", "control",
				  vpad_control_name(pad, binding->control),
				  "kind",
				  control_kind_name(vpad_control_kind(
					  pad, binding->control)),
				  "key", binding->key, "value", binding->value,
				  "label", binding->label, "option",
				  binding->option, "connected",
				  binding->connected, "file", binding->file,
				  "line", binding->line));
	print_json(json_pack("{ss so}", "pad", name, "bindings", objects));
}

static bool on_one_line(const struct vpad_binding *a,
			const struct vpad_binding *b)
{
	return a->line == b->line && !strcmp(a->file, b->file);
}

/* The lines can be pasted into a config. */
static void print_as_text(const char *name, const struct vpad_binding *bindings,
			  int count)
{
	int width = 0;

	for (int i = 0; i < count; i++)
		width = MAX(width, (int)strlen(bindings[i].key));
	printf("[pad %s]\n", name);
	for (int i = 0; i < count; i++) {
		int used = printf("%-*s = %s", width, bindings[i].key,
				  bindings[i].value);

		while (i + 1 < count &&
		       on_one_line(&bindings[i], &bindings[i + 1]))
			used += printf(", %s", bindings[++i].value);
		printf("%*s ; %s:%d\n", MAX(COMMENT_COLUMN - used, 0), "",
		       bindings[i].file, bindings[i].line);
	}
}

static int show(int argc, char **argv)
{
	bool json = false, only_controls = false;
	const struct flag flags[] = { { "json", .given = &json },
				      { "controls", .given = &only_controls },
				      { 0 } };
	const char *name = *parse_arguments(argc, argv, flags, 1, 1);
	struct vpad_binding *bindings;

	if (json && only_controls)
		bad_usage(
			"--controls prints plain names, so it takes no --json");

	struct vpad *pad = open_pad(name);
	int count = must(vpad_list_bindings(pad, &bindings));
	if (json)
		print_as_json(pad, name, bindings, count);
	else if (!only_controls)
		print_as_text(name, bindings, count);
	else
		for (int i = 0; i < vpad_control_count(pad); i++)
			puts(vpad_control_name(pad, i));
	free(bindings);
	vpad_close(pad);
	return EXIT_SUCCESS;
}

const struct command show_command = {
	"show",
	"[--controls | --json] PAD",
	"Print a pad's bindings and where each was written",
	"  --controls  print only the controls' names\n"
	"  --json      print one JSON object\n",
	show,
};
