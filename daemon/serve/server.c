#include "config.h"

#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#include "access.h"
#include "gamepad.h"
#include "hurry.h"
#include "link.h"
#include "log.h"
#include "request.h"
#include "route.h"
#include "server.h"
#include "service.h"
#include "source/discovery.h"

static void update_links(struct server *server)
{
	struct device *device;
	struct client *client;

	/* logind hands joysticks to each user in turn. */
	TAILQ_FOREACH(device, &devices, entry)
		if (!device->readable && device->present)
			device->readable = !access(device->path, R_OK);
	TAILQ_FOREACH(client, &server->clients, entry) {
		if (server->access_changed)
			client_review_gamepad(client);
		if (client->mapper)
			links_update(client);
	}
	server->access_changed = false;
}

/* Leaves each device's need in `wanted`. Returns when to look again. */
static int64_t decide(struct server *server)
{
	struct device *device;
	struct client *client;

	pthread_mutex_lock(&device_lock);
	int64_t next = claim_review(server);

	/* A held Escape is timed to the end, whatever its claimant does. */
	TAILQ_FOREACH(device, &devices, entry)
		device->wanted =
			device->escape_since != NEVER && device->present
				? NEED_READ
				: NEED_NOTHING;
	TAILQ_FOREACH(client, &server->clients, entry) {
		if (client->mapper)
			links_start(client);
		for (struct link *link = client->links; link; link = link->next)
			link->device->wanted =
				MAX(link->device->wanted, link->need);
	}
	pthread_mutex_unlock(&device_lock);
	return next;
}

/* Returns whether anything is grabbed, or about to be. */
static bool direct_devices(struct server *server)
{
	struct device *device;
	bool grabbing = false;

	TAILQ_FOREACH(device, &devices, entry)
		if (device->wanted == NEED_GRAB)
			service_guard(true);
	TAILQ_FOREACH(device, &devices, entry)
		device_want(device, device->wanted);

	pthread_mutex_lock(&device_lock);
	claim_confirm(server);
	TAILQ_FOREACH(device, &devices, entry)
		grabbing |= device->need == NEED_GRAB ||
			    device->served == NEED_GRAB;
	pthread_mutex_unlock(&device_lock);
	service_guard(grabbing);
	return grabbing;
}

static int64_t send_replies(struct server *server, int64_t next)
{
	struct client *client, *following;

	for (client = TAILQ_FIRST(&server->clients); client;
	     client = following) {
		following = TAILQ_NEXT(client, entry);
		if (request_finish(client, &next) < 0) {
			client_destroy(client);
			devices_poke();
		}
	}
	return next;
}

void server_review(struct server *server)
{
	bool busy = !TAILQ_EMPTY(&server->clients);

	if (!busy)
		devices_rest();
	discovery_follow(busy && !server->no_devices);
	access_follow(server->access, busy);
	update_links(server);
	claim_check(server);

	int64_t next = decide(server);
	bool grabbing = direct_devices(server);

	timer_set(&server->timer, send_replies(server, next));
	if (server->suspending && !grabbing) {
		raise(SIGSTOP);
		server->suspending = false;
		devices_poke();
	}
}

void server_suspend(struct server *server)
{
	pthread_mutex_lock(&device_lock);
	claim_cancel(server, loop_now());
	pthread_mutex_unlock(&device_lock);
	server->suspending = true;
	server_review(server);
}

static void reconfigure(struct client *client)
{
	struct report report = { .out = stderr, .limit = 3 };

	if (client_configure(client, &client->texts, client->plan.database,
			     &report))
		log_error("process %d keeps its old pad", client->peer.pid);
}

bool server_reload(struct server *server, struct report *report)
{
	struct client *client;

	service_reloading();

	bool loaded = system_config_load(&server->config, server->config_path,
					 report);
	if (loaded) {
		access_allow(server->access, server->config.allowed,
			     server->config.allowed_count);
		server->access_changed = true;
		TAILQ_FOREACH(client, &server->clients, entry)
			if (client->mapper)
				reconfigure(client);
		log_info("reloaded the configuration");
	} else {
		log_error("the configuration is broken; keeping the old one");
	}
	service_ready();
	return loaded;
}

static void on_change(void *data)
{
	server_review(data);
}

/* It may come from within a question to logind, so the review is put off. */
static void on_access_change(void *data)
{
	((struct server *)data)->access_changed = true;
	devices_poke();
}

static void on_escape(void *data, int64_t time)
{
	claim_escape(data, time);
}

static void on_gamepad(void *data, const char *sysname)
{
	struct client *client;

	TAILQ_FOREACH(client, &((struct server *)data)->clients, entry)
		if (client->awaits_udev &&
		    gamepad_is_called(client->publisher.gamepad, sysname))
			client->awaits_udev = false;
}

bool server_init(struct server *server)
{
	const struct device_sink sink = { route_packet, route_expiry,
					  route_gap,	on_escape,
					  on_change,	on_gamepad,
					  server };
	int error;

	TAILQ_INIT(&server->clients);
	if ((error = loop_init()) || (error = publishers_init()) ||
	    (error = hurry_init()) || (error = devices_init(&sink)) ||
	    (error = discovery_init()) ||
	    (error = timer_init(&server->timer, on_change, server))) {
		log_error("cannot start: %s", strerror(-error));
		return false;
	}
	server->access = access_create(on_access_change, server);
	if (server->access)
		access_allow(server->access, server->config.allowed,
			     server->config.allowed_count);
	return server->access;
}
