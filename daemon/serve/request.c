#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "access.h"
#include "config/database.h"
#include "link.h"
#include "listing.h"
#include "overlap.h"
#include "request.h"
#include "server.h"

/* A reply does not wait for ever on a device that hangs in open(). */
#define DEVICE_PATIENCE (2 * NS_PER_SECOND)
/* Past a burst, one client's requests get a fifth of the main thread. */
#define BURST NS_PER_SECOND
#define PRICE 5

enum {
	MAX_REPORTED_ERRORS = 12,
	ALL_WATCH_FLAGS = VPAD_WATCH_RAW | VPAD_WATCH_MICE |
			  VPAD_WATCH_EXCLUSIVE | VPAD_WATCH_GAMEPAD,
};

struct call {
	struct client *client;
	struct wire_reader request;
	struct wire_writer reply;
	struct report report; /* why it failed */
};

static int failure(struct call *call, int error)
{
	fprintf(call->report.out, "vpadd: %s\n", strerror(-error));
	return error;
}

static int read_texts(struct call *call, struct layers *texts,
		      struct gamepad_database **database)
{
	struct bytes game = wire_bytes(&call->request);
	const char *user_path = wire_string(&call->request);
	struct bytes user = wire_bytes(&call->request);
	const char *database_path = wire_string(&call->request);
	struct bytes database_file = wire_bytes(&call->request);
	const char *lines = wire_string(&call->request);

	if (call->request.malformed)
		return -EPROTO;
	if (game.size)
		layers_parse(texts, "game", game.data, game.size,
			     &call->report);
	if (user.size)
		layers_parse(texts, user_path, user.data, user.size,
			     &call->report);
	database_build(database_path, database_file, lines, &call->report,
		       database);
	return 0;
}

static int configure(struct call *call)
{
	struct client *client = call->client;
	struct layers texts = { 0 };
	struct gamepad_database *database = NULL;
	int error = read_texts(call, &texts, &database);

	if (!error)
		error = client_configure(client, &texts, database,
					 &call->report);
	if (error)
		gamepad_database_free(database);
	else
		client->text_size = client->connection.body.size;
	layers_clear(&texts);
	client->awaiting = AWAITING_DEVICES;
	return error;
}

static int set_watch(struct call *call, unsigned flags)
{
	struct client *client = call->client;

	if (flags & ~ALL_WATCH_FLAGS)
		return failure(call, -EINVAL);

	int error = client_set_gamepad(client, flags & VPAD_WATCH_GAMEPAD,
				       &call->report);
	if (error)
		return error;
	pthread_mutex_lock(&device_lock);
	client->watch = flags;
	pthread_mutex_unlock(&device_lock);
	client->awaiting = AWAITING_DEVICES;
	return 0;
}

static void request_claim(struct client *client, bool take)
{
	pthread_mutex_lock(&device_lock);
	claim_request(client, take);
	pthread_mutex_unlock(&device_lock);
}

static int claim(struct call *call)
{
	request_claim(call->client, wire_number(&call->request));
	call->client->awaiting = AWAITING_CLAIM;
	return 0;
}

static int create_mapper(struct call *call, const char *pad_name)
{
	struct client *client = call->client;
	struct mapper_output output = publisher_output(&client->publisher);
	int error = publisher_open(&client->publisher, client->connection.fds);

	if (error)
		return error;
	if ((*pad_name &&
	     !(client->pad_name = strndup(pad_name, 2 * NAME_SIZE))) ||
	    !(client->mapper = mapper_create(&output)))
		return -ENOMEM;
	for (int count = wire_number(&call->request), i = 0; i < count; i++) {
		const char *name = wire_string(&call->request);
		int index = mapper_index(client->mapper, name);

		if (index != i || strlen(name) >= NAME_SIZE)
			return index < 0 ? index : -EPROTO;
	}
	return 0;
}

static int open_pad(struct call *call)
{
	const char *name = wire_string(&call->request);
	unsigned flags = wire_number(&call->request);
	bool restore_claim = wire_number(&call->request);
	int error = create_mapper(call, name);

	if (error)
		return failure(call, error);
	if (!(error = configure(call)) && !(error = set_watch(call, flags)) &&
	    restore_claim)
		request_claim(call->client, true);
	return error;
}

static int reload(struct call *call)
{
	call->client->awaiting = AWAITING_DEVICES;
	return server_reload(call->client->server, &call->report) ? 0 : -EINVAL;
}

static int check(struct call *call)
{
	struct system_config config = { 0 };
	bool valid = system_config_load(
		&config, call->client->server->config_path, &call->report);

	layers_clear(&config.layers);
	return valid ? 0 : -EINVAL;
}

/* A user who is no longer served may let things go, but gets no work done. */
static bool is_refused(struct call *call, int request)
{
	const struct client *client = call->client;
	const char *reason =
		request == REQUEST_CLAIM || request == REQUEST_WATCH
			? NULL
			: access_refusal(client->server->access,
					 client->peer.uid);

	if (reason)
		fprintf(call->report.out, "%s\n", reason);
	return reason;
}

static int dispatch(struct call *call, int request)
{
	/* OPEN comes first, and only once. */
	if ((request == REQUEST_OPEN) == (call->client->mapper != NULL))
		return -EPROTO;
	if (is_refused(call, request))
		return -EACCES;
	switch (request) {
	case REQUEST_OPEN:
		return open_pad(call);
	case REQUEST_CONFIGURE:
		return configure(call);
	case REQUEST_CLAIM:
		return claim(call);
	case REQUEST_WATCH:
		return set_watch(call, wire_number(&call->request));
	case REQUEST_RELOAD:
		return reload(call);
	case REQUEST_CHECK:
		return check(call);
	case REQUEST_LIST_PADS:
		list_pads(call->client, &call->reply);
		return 0;
	case REQUEST_LIST_DEVICES:
		list_devices(call->client, &call->reply);
		return 0;
	case REQUEST_LIST_BINDINGS:
		return list_bindings(call->client, &call->reply);
	case REQUEST_LIST_OVERLAPS:
		list_overlaps(call->client, &call->request, &call->reply);
		return 0;
	default:
		return -EPROTO;
	}
}

static int run(struct client *client, struct bytes *errors)
{
	struct connection *connection = &client->connection;
	struct bytes body = connection->body;
	struct call call = {
		.client = client,
		.request = { body.data, body.data + body.size, false },
		.report = { open_memstream(&errors->data, &errors->size),
			    MAX_REPORTED_ERRORS },
	};

	if (!call.report.out)
		return -ENOMEM;
	wire_start(&call.reply);

	int error = dispatch(&call, connection->header.code);
	connection->reply = wire_finish(&call.reply, 0);
	fclose(call.report.out);
	if (errors->size)
		errors->data[errors->size - 1] = '\0';
	return call.request.malformed ? -EPROTO : error;
}

static void fail_request(struct client *client, int error, const char *message)
{
	free(client->connection.reply.data);
	client->connection.reply = failure_reply(error, message);
	client->awaiting = AWAITING_NOTHING;
}

int request_handle(struct client *client)
{
	struct connection *connection = &client->connection;
	struct bytes errors = { 0 };
	int64_t start = loop_now();
	int error = run(client, &errors);
	const char *message = error == -EPROTO || !errors.data
				      ? strerror(-error)
				      : errors.data;
	bool fatal = error == -EPROTO ||
		     (error && connection->header.code == REQUEST_OPEN);

	if (fatal)
		refuse(connection->watch.fd, error, message);
	else if (error)
		fail_request(client, error, message);
	free(errors.data);
	free(connection->body.data);
	connection->body = (struct bytes){ 0 };

	int64_t now = loop_now();
	client->paid_until =
		MAX(client->paid_until, start - BURST) + PRICE * (now - start);
	client->reply_by = now + DEVICE_PATIENCE;
	return fatal ? error : 0;
}

/* logind may not have answered yet, which counts as locked. */
static bool is_awaited(const struct client *client)
{
	pthread_mutex_lock(&device_lock);
	bool settled = links_settled(client);
	pthread_mutex_unlock(&device_lock);

	return !settled || client->awaits_udev ||
	       (client->awaiting == AWAITING_CLAIM &&
		client->obstacle == CLAIM_LOCKED);
}

int request_finish(struct client *client, int64_t *next)
{
	if (client->connection.state != CONNECTION_HOLDING)
		return 0;

	int64_t due = client->paid_until;
	if (client->awaiting && is_awaited(client))
		due = MAX(due, client->reply_by);
	if (loop_now() < due) {
		*next = MIN(*next, due);
		return 0;
	}

	const char *reason;
	int error = claim_outcome(client, &reason);
	if (client->awaiting == AWAITING_CLAIM && error)
		fail_request(client, error, reason);
	client->awaiting = AWAITING_NOTHING;
	client->awaits_udev = false;
	return connection_reply(&client->connection);
}
