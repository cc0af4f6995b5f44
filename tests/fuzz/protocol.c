/*
 * Talks to the real server over socket pairs. An input is a series of steps:
 *
 *   byte 0     the connection in bits 0 and 1, and the action above them
 *   bytes 1-2  the size of what follows, low byte first
 *
 * From FIRST_REQUEST on, an action sends a request with those bytes as its
 * body.
 */
#include "config.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "serve/quota.h"
#include "source/device.h"

enum {
	CONNECTIONS = 4,
	STEP_SIZE = 3,
};

enum {
	SEND_RAW,
	HANG_UP,
	TOGGLE_KEYS,
	FIRST_REQUEST,
	ACTION_COUNT = FIRST_REQUEST + REQUEST_COUNT,
};

static struct server server;
static int sockets[CONNECTIONS];

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Like a FIFO recording, but with no thread: the steps send its packets. */
static void add_device(unsigned first_key, unsigned last_key, uint64_t axes)
{
	struct hardware hardware = { .name = "Device", .absolute = axes };
	struct device *device = device_create("made up", NULL);

	for (unsigned code = first_key; code <= last_key; code++)
		set_bit(hardware.keys, code, true);
	for (unsigned code = 0; code < ABS_CNT; code++)
		hardware.axes[code].maximum = 255;
	hardware.kinds = hardware_kinds(&hardware);
	device->finished = true;
	device->grabbed_since = INT64_MIN;
	device_appear(device, &hardware);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	struct report report = { stderr, 1, .warn = true };

	server.no_devices = true;
	server.config_path = TOP_SRCDIR "/conf/beat.conf";
	if (!system_config_load(&server.config, server.config_path, &report) ||
	    !server_init(&server))
		exit(EXIT_FAILURE);
	add_device(KEY_ESC, KEY_DELETE, 0);
	add_device(BTN_TRIGGER, BTN_BASE6, 1 << ABS_X | 1 << ABS_Y);
	return 0;
}

/* The first two connections are of one process. */
static struct ucred peer_of(int index)
{
	return (struct ucred){ MAX(index, 1), getuid(), index };
}

static struct client *client_of(int index)
{
	struct client *client;

	TAILQ_FOREACH(client, &server.clients, entry)
		if (client->peer.gid == peer_of(index).gid)
			return client;
	return NULL;
}

static bool is_readable(int fd)
{
	return recv(fd, &(char){ 0 }, 1, MSG_PEEK) >= 0;
}

/* Does the loop's work for one connection, leaving out every pause. */
static void serve(int index)
{
	static char replies[1 << 16];

	for (struct client *client; (client = client_of(index));) {
		struct connection *connection = &client->connection;

		while (read(sockets[index], replies, sizeof(replies)) > 0)
			;
		client->paid_until = client->reply_by = 0;
		if (connection->state == CONNECTION_HOLDING)
			server_review(&server);
		else if (connection->state == CONNECTION_WRITING ||
			 is_readable(connection->watch.fd))
			connection->watch.ready(client);
		else
			return;
	}
}

static void hang_up(int index)
{
	if (!sockets[index])
		return;
	shutdown(sockets[index], SHUT_WR);
	serve(index);
	assert(!client_of(index));
	close(sockets[index]);
	sockets[index] = 0;
}

static void dial(int index)
{
	int pair[2];

	hang_up(index);
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair))
		abort();
	sockets[index] = pair[0];
	/* With so few connections, a refusal means that some have leaked. */
	if (quota_admit(&server, peer_of(index)))
		abort();
	client_create(&server, pair[1], peer_of(index));
}

static void send_bytes(int index, const void *bytes, size_t size)
{
	send(sockets[index], bytes, size, MSG_NOSIGNAL);
	serve(index);
}

/* So that requests meet controls that are held. */
static void toggle_keys(void)
{
	struct device *device;

	TAILQ_FOREACH(device, &devices, entry) {
		unsigned code = TAILQ_NEXT(device, entry) ? KEY_Z : BTN_THUMB;
		struct input_event event = {
			.type = EV_KEY,
			.code = code,
			.value = !has_bit(device->input.keys, code),
		};

		device_sink.packet(
			device,
			&(struct packet){ &event, 1, .time = loop_now() });
		input_state_apply(&device->input, &event);
	}
}

static void step(int index, int action, const uint8_t *body, uint32_t size)
{
	struct message_header header = { PROTOCOL_MAGIC, action - FIRST_REQUEST,
					 size };

	if (action == HANG_UP) {
		hang_up(index);
	} else if (action == TOGGLE_KEYS) {
		toggle_keys();
	} else {
		if (!client_of(index))
			dial(index);
		if (action != SEND_RAW)
			send_bytes(index, &header, sizeof(header));
		send_bytes(index, body, size);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	for (size_t at = 0, length; at + STEP_SIZE <= size; at += length) {
		const uint8_t *head = data + at;

		at += STEP_SIZE;
		length = MIN((size_t)(head[1] | head[2] << 8), size - at);
		step(head[0] % CONNECTIONS,
		     head[0] / CONNECTIONS % ACTION_COUNT, data + at, length);
	}
	for (int i = 0; i < CONNECTIONS; i++)
		hang_up(i);
	if (has_bit(TAILQ_FIRST(&devices)->input.keys, KEY_Z))
		toggle_keys();
	return 0;
}
