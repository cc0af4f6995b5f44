#include "config.h"

#include "service.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#define SERVICE_USER "vpad"

#ifdef HAVE_SYSTEMD

#include <inttypes.h>
#include <sys/socket.h>
#include <systemd/sd-daemon.h>

#include "common/macros.h"
#include "log.h"
#include "loop.h"

/* How long a frozen daemon can keep a keyboard. */
#define WATCHDOG_TIMEOUT (3 * NS_PER_SECOND)

static struct timer feeder;
static bool have_feeder;
static bool guarding;

int service_socket(void)
{
	if (sd_listen_fds(false) < 1 ||
	    sd_is_socket_unix(SD_LISTEN_FDS_START, 0, true, NULL, 0) <= 0)
		return -1;
	return SD_LISTEN_FDS_START;
}

void service_ready(void)
{
	sd_notify(false, "READY=1");
}

void service_reloading(void)
{
	sd_notifyf(false, "RELOADING=1\nMONOTONIC_USEC=%" PRId64,
		   loop_now() / NS_PER_US);
}

void service_stopping(void)
{
	sd_notify(false, "STOPPING=1");
}

static void feed_watchdog(void *data)
{
	if (sd_notifyf(false, "WATCHDOG_USEC=%" PRId64 "\nWATCHDOG=1",
		       WATCHDOG_TIMEOUT / NS_PER_US) != 0)
		timer_set(&feeder, loop_now() + WATCHDOG_TIMEOUT / 4);
}

void service_guard(bool grabbing)
{
	if (grabbing == guarding)
		return;
	if (!have_feeder) {
		int error = timer_init(&feeder, feed_watchdog, NULL);

		if (error < 0) {
			log_error("cannot arm the watchdog: %s",
				  strerror(-error));
			return;
		}
		have_feeder = true;
	}
	guarding = grabbing;
	if (grabbing) {
		feed_watchdog(NULL);
	} else {
		timer_set(&feeder, NEVER);
		sd_notify(false, "WATCHDOG_USEC=0");
	}
}

#else

int service_socket(void)
{
	return -1;
}

void service_ready(void)
{
}

void service_reloading(void)
{
}

void service_stopping(void)
{
}

void service_guard(bool grabbing)
{
}

#endif

bool service_is_system(void)
{
	/* A user's own manager can pass a socket too, but is not process 1. */
	if (service_socket() >= 0 && getppid() == 1)
		return true;

	const struct passwd *self = getpwuid(geteuid());

	return self && strcmp(self->pw_name, SERVICE_USER) == 0;
}
