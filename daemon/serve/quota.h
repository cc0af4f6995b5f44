/* Keeps one user from using up what the active user needs. */
#pragma once

#include "server.h"

/*
 * NULL if there is room for another connection, which it may make by dropping
 * one of a user who is no longer served. Else the reason.
 */
const char *quota_admit(struct server *server, struct ucred peer);

/*
 * Closes a client's socket. Descriptors that it has not received count against
 * our own limit, so until it takes them the socket counts against its user's.
 */
void quota_close(const struct client *client);

/* Drops a user's largest connection if they tie up too much memory. */
void quota_enforce(struct server *server, uid_t user);
