/* Keeps clients, devices and the claim in step with each other. */
#pragma once

#include "client.h"
#include "config/system.h"

struct server {
	/* Under device_lock. */
	struct client_list clients;
	int64_t claims_barred_until;

	const char *config_path;
	bool no_devices;
	struct system_config config;
	struct access *access;
	bool access_changed;
	bool suspending; /* for SIGTSTP, once nothing is grabbed */
	struct timer timer;
};

/* Set the configuration first. False after logging why. */
bool server_init(struct server *server);

/* Call it after anything has changed. It may destroy any client. */
void server_review(struct server *server);

/* False after reporting, with the old configuration still in force. */
bool server_reload(struct server *server, struct report *report);

/* Gives every device back, then stops the process until SIGCONT. */
void server_suspend(struct server *server);
