/*
 * uinput-play FILE: makes the device that evemu text describes, prints its
 * node, and sends each packet as it is read. The device goes at the end.
 */
#include "config.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "source/evemu.h"
#include "uinput.h"

static void send_packet(int fd, const struct packet *packet)
{
	struct input_event events[EVEMU_PACKET_LIMIT + 1];

	memcpy(events, packet->events, packet->count * sizeof(*events));
	events[packet->count] = (struct input_event){ .type = EV_SYN };
	if (write(fd, events, (packet->count + 1) * sizeof(*events)) < 0)
		err(EXIT_FAILURE, "uinput write");
}

int main(int argc, char **argv)
{
	struct report report = { stderr, 1, .warn = true };
	int fd = argc == 2 ? open(argv[1], O_RDONLY) : -1;

	if (fd < 0)
		err(EXIT_FAILURE, "usage: uinput-play FILE");

	struct evemu *evemu = evemu_create(argv[1], true, &report);
	if (!evemu || evemu_read(evemu, fd) != EVEMU_DESCRIBED)
		exit(EXIT_FAILURE);

	struct uinput device = uinput_create(&evemu->hardware);
	puts(device.node);
	fflush(stdout);
	while (evemu_read(evemu, fd) == EVEMU_PACKET)
		send_packet(device.fd, &evemu->packet);
	free(evemu);
	return report.errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
