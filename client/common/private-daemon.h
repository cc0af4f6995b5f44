/* A vpadd of the program's own, for when the system's does not serve it. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct private_daemon {
	int input;	 /* writes evemu text to its --input FIFO, or -1 */
	char error[512]; /* why it did not start */

	pid_t keeper;
	int lifeline;
};

/*
 * Starts vpadd on a socket in a new private folder, waits until it listens and
 * points $VPAD_SOCKET at it. However this process ends, the daemon is stopped
 * and the folder removed. Call it before starting threads.
 *
 * The program is $VPADD, else the one in the build tree that this process runs
 * from, else the installed one. $VPAD_CONFIG is passed as -c.
 *
 * With `description`, the start of an evemu recording, the daemon also gets an
 * --input FIFO that begins with that text.
 */
bool private_daemon_start(struct private_daemon *daemon,
			  const char *description);

/* The same, but the daemon leaves the machine's own devices alone. */
bool private_daemon_start_isolated(struct private_daemon *daemon,
				   const char *description);

/* Returns once the daemon is gone. Accepts one that is zeroed or failed. */
void private_daemon_stop(struct private_daemon *daemon);
