/* Tells a client that rebinds which of its sources a new one would displace. */
#pragma once

#include "client.h"

/* Answers REQUEST_LIST_OVERLAPS. */
void list_overlaps(const struct client *client, struct wire_reader *request,
		   struct wire_writer *reply);
