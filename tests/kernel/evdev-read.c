/*
 * evdev-read NODE [--grab]: stands in for the desktop, or for another program
 * that grabs. Prints "ready", then "TYPE CODE VALUE" for each event.
 * evdev-read NODE --probe: only tries whether it can be grabbed.
 */
#include "config.h"

#include <err.h>
#include <fcntl.h>
#include <linux/input.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct input_event event;
	int fd = argc > 1 ? open(argv[1], O_RDONLY) : -1;

	if (fd < 0)
		err(EXIT_FAILURE, "usage: evdev-read NODE [--grab]");
	if (argc > 2 && ioctl(fd, EVIOCGRAB, 1))
		err(EXIT_FAILURE, "cannot grab");
	if (argc > 2 && !strcmp(argv[2], "--probe"))
		return EXIT_SUCCESS;
	setlinebuf(stdout);
	puts("ready");
	while (read(fd, &event, sizeof(event)) == sizeof(event))
		if (event.type != EV_SYN)
			printf("%d %d %d\n", event.type, event.code,
			       event.value);
	return EXIT_SUCCESS;
}
