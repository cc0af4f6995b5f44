/* The listening socket, and who gets in. */
#pragma once

#include "server.h"

/* Takes the service manager's socket, or makes one. False after logging why. */
bool listener_start(struct server *server, const char *path);

/* Removes a socket of our own making. */
void listener_stop(void);
