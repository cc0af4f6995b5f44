#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vpad.h"

static int failure(void)
{
	fprintf(stderr, "vpadctl: %s\n", vpad_error());
	return EXIT_FAILURE;
}

static int watch(const char *name, bool keyboard)
{
	struct vpad *pad;

	if (vpad_open(name, NULL, &pad))
		return failure();
	if (keyboard && vpad_claim(pad, true))
		failure();
	setlinebuf(stdout);
	for (;;) {
		int count;
		char line[512];

		vpad_wait(pad, -1);
		vpad_update(pad);

		const struct vpad_event *events = vpad_events(pad, &count);
		for (int i = 0; i < count; i++) {
			vpad_format_event(pad, &events[i], line, sizeof(line));
			puts(line);
		}
	}
}

static int list(struct vpad *pad)
{
	const char **names;
	struct vpad_device *devices;
	int count = vpad_list_pads(pad, &names);

	for (int i = 0; i < count; i++)
		printf("pad %s\n", names[i]);
	free(names);
	count = vpad_list_devices(pad, &devices);
	for (int i = 0; i < count; i++)
		printf("device %s\n", devices[i].name);
	free(devices);
	return count;
}

int main(int argc, char **argv)
{
	struct vpad *pad;

	if (argc > 2 && !strcmp(argv[1], "watch"))
		return watch(argv[argc > 3 && argv[2][0] == '-' ? 3 : 2],
			     argc == 3);
	if (argc != 2 ||
	    (strcmp(argv[1], "list") != 0 && strcmp(argv[1], "reload") != 0)) {
		fputs("Usage: vpadctl watch [--no-keyboard] PAD | list | reload\n",
		      stderr);
		return 2;
	}
	if (vpad_open(NULL, NULL, &pad))
		return failure();

	int result = argv[1][0] == 'l' ? list(pad) : vpad_reload(pad);
	vpad_close(pad);
	return result < 0 ? failure() : EXIT_SUCCESS;
}
