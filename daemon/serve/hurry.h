/*
 * A client can pass us descriptors. We take none, but recv() and close() may
 * then drop the last reference to one, such as a lingering TCP socket, and
 * sleep for as long as the client chose. A signal ends that sleep, so these
 * make the calls under a timer. Main thread only.
 */
#pragma once

#include <sys/types.h>

/* Returns 0 or a negative errno. */
int hurry_init(void);

ssize_t hurried_recv(int fd, void *buffer, size_t size);
void hurried_close(int fd);
