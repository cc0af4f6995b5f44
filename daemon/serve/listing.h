/* Writes the replies that libvpad's list.c reads. */
#pragma once

#include "client.h"

void list_pads(const struct client *client, struct wire_writer *reply);
void list_devices(const struct client *client, struct wire_writer *reply);
/* Returns 0 or -ENOMEM. */
int list_bindings(const struct client *client, struct wire_writer *reply);
