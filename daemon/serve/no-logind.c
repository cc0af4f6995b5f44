/* Stands in for logind.c in a build without systemd. */
#include "config.h"

#include "serve/logind.h"

#include <unistd.h>

struct logind {
	char unused;
};

struct logind *logind_create(void (*changed)(void *data), void *data)
{
	static struct logind absent;

	return &absent;
}

void logind_follow(struct logind *logind, bool follow)
{
}

uid_t logind_active_user(struct logind *logind, const char *seat_name)
{
	return NOBODY;
}

bool logind_on_any_seat(struct logind *logind, uid_t user)
{
	return user == NOBODY;
}

bool logind_locked(struct logind *logind, const char *seat_name)
{
	return false;
}

uid_t logind_starter(void)
{
	return geteuid();
}
