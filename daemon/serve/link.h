/* Joins each client to each device that it may read, and keeps that true. */
#pragma once

#include "client.h"
#include "source/device.h"

struct link {
	/* Under device_lock. */
	struct client *client;
	struct feed *feed;
	struct link *next_on_device;
	bool live; /* on the device's list, and plugged into the mapper */

	/* The main thread's alone. */
	struct link *next;
	struct device *device;
	struct feed *fresh; /* built, and about to replace `feed` */
	uint16_t device_id;
	unsigned revision, openings;
	enum device_need need;
};

/* Adds, rebuilds and drops links to match the devices and who may read them. */
void links_update(struct client *client);

/* Swaps in a new plan for all links at once. Returns 0 or -ENOMEM. */
int links_replan(struct client *client, const struct plan *plan);

/*
 * Works out each link's need, and starts those that are ready. Hold the lock.
 */
void links_start(struct client *client);

/* Whether every device has caught up with those needs. Hold the lock. */
bool links_settled(const struct client *client);

void links_destroy(struct client *client);
