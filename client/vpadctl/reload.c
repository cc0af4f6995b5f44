#include "config.h"

#include "command.h"

static int reload(int argc, char **argv)
{
	parse_arguments(argc, argv, &(struct flag){ 0 }, 0, 0);

	struct vpad *pad = open_pad(NULL);
	if (vpad_reload(pad))
		die("the old configuration stays in force:\n%s", vpad_error());
	vpad_close(pad);
	return EXIT_SUCCESS;
}

const struct command reload_command = {
	"reload",
	"",
	"Have vpadd read its files again",
	"Running games get the new bindings at once. If a file is broken, its errors are\n"
	"printed and nothing changes.\n",
	reload,
};
