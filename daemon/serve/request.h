/* Carries out the requests of protocol.h. */
#pragma once

#include "client.h"

/*
 * Acts on the request that the connection holds, and leaves its reply there.
 * Returns 0, or a negative errno if the client must go.
 */
int request_handle(struct client *client);

/*
 * Sends that reply if the devices are ready for it, or else brings *next
 * forward to when it will go anyway. Returns as above.
 */
int request_finish(struct client *client, int64_t *next);
