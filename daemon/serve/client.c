#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "access.h"
#include "gamepad.h"
#include "hurry.h"
#include "link.h"
#include "quota.h"
#include "request.h"
#include "server.h"

static void on_socket(void *data)
{
	struct client *client = data;
	struct server *server = client->server;
	uid_t user = client->peer.uid;
	int status = connection_step(&client->connection);

	if (status > 0)
		status = request_handle(client);
	if (status < 0)
		client_destroy(client);
	quota_enforce(server, user);
	server_review(server);
}

struct client *client_create(struct server *server, int fd, struct ucred peer)
{
	struct client *client = calloc(1, sizeof(*client));

	if (!client ||
	    connection_init(&client->connection, fd, on_socket, client)) {
		hurried_close(fd);
		free(client);
		return NULL;
	}
	client->server = server;
	client->peer = peer;
	client->claimed_since = NEVER;
	pthread_mutex_lock(&device_lock);
	TAILQ_INSERT_TAIL(&server->clients, client, entry);
	pthread_mutex_unlock(&device_lock);
	return client;
}

void client_destroy(struct client *client)
{
	links_destroy(client);
	pthread_mutex_lock(&device_lock);
	TAILQ_REMOVE(&client->server->clients, client, entry);
	pthread_mutex_unlock(&device_lock);
	connection_finish(&client->connection);
	quota_close(client);
	gamepad_destroy(client->publisher.gamepad);
	publisher_close(&client->publisher);
	mapper_destroy(client->mapper);
	pad_free(client->plan.pad);
	gamepad_database_free(client->plan.database);
	layers_clear(&client->texts);
	free(client->pad_name);
	free(client);
}

static int build_pad(const struct client *client, const struct layers *texts,
		     struct report *report, struct pad **pad)
{
	const struct layers *system = &client->server->config.layers;
	struct layers all = { 0 };
	int error = -ENOMEM;

	for (int i = 0; i < texts->count; i++) {
		const struct section *section =
			text_section(texts->texts[i], SECTION_DAEMON, "");

		if (section)
			report_error(
				report, section->place,
				"[daemon] belongs in the daemon's own files");
	}
	if (layers_add_all(&all, system, report) &&
	    layers_add_all(&all, texts, report))
		error = pad_build(&all, system->count, client->pad_name, report,
				  pad);
	layers_clear(&all);
	return error;
}

int client_configure(struct client *client, const struct layers *texts,
		     struct gamepad_database *database, struct report *report)
{
	struct plan plan = { .database = database };
	struct layers kept = { 0 };
	int error = build_pad(client, texts, report, &plan.pad);

	if (error)
		return error;
	if (!layers_add_all(&kept, texts, report))
		error = -ENOMEM;
	if (error || (error = mapper_prepare(client->mapper, &plan)) ||
	    (error = links_replan(client, &plan))) {
		report_error(
			report, (struct place){ "vpadd", 0 }, "%s",
			error == -ENOSPC
				? "this pad has had too many different controls; open it again"
				: "out of memory");
		layers_clear(&kept);
		pad_free(plan.pad);
		return error;
	}
	pad_free(client->plan.pad);
	if (database != client->plan.database)
		gamepad_database_free(client->plan.database);
	layers_clear(&client->texts);
	client->texts = kept;
	client->plan = plan;
	return 0;
}

static bool may_have_gamepad(const struct client *client)
{
	return access_may_read(client->server->access, client->peer.uid,
			       GAMEPAD_SEAT);
}

int client_set_gamepad(struct client *client, bool wanted,
		       struct report *report)
{
	struct gamepad *old = client->publisher.gamepad, *gamepad = NULL;

	if (wanted == (old != NULL))
		return 0;
	if (wanted && client->pad_name && !may_have_gamepad(client)) {
		report_error(report, (struct place){ .file = "vpadd" },
			     "a gamepad would appear on " GAMEPAD_SEAT
			     ", where you are not the active user");
		return -EACCES;
	}

	int error = wanted ? gamepad_create(&client->plan, client->pad_name,
					    report, &gamepad)
			   : 0;
	pthread_mutex_lock(&device_lock);
	client->publisher.gamepad = gamepad;
	pthread_mutex_unlock(&device_lock);
	client->awaits_udev = gamepad && !client->server->no_devices;
	gamepad_destroy(old);
	return error;
}

void client_review_gamepad(struct client *client)
{
	if (!client->publisher.gamepad)
		return;

	bool muted = !may_have_gamepad(client);
	pthread_mutex_lock(&device_lock);
	gamepad_mute(client->publisher.gamepad, muted, loop_now());
	pthread_mutex_unlock(&device_lock);
}
