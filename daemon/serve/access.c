#include "config.h"

#include "serve/access.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "log.h"
#include "serve/logind.h"
#include "service.h"

#define ROOT 0

struct access {
	struct logind *logind;
	bool system;
	/* These two differ for a private daemon under sudo. */
	uid_t owner;
	uid_t starter;
	uid_t *allowed;
	size_t allowed_count;
};

struct access *access_create(void (*changed)(void *data), void *data)
{
	struct access *access = calloc(1, sizeof(*access));

	if (!access) {
		log_error("out of memory");
		return NULL;
	}
	access->logind = logind_create(changed, data);
	if (!access->logind) {
		free(access);
		return NULL;
	}
	access->system = service_is_system();
	access->owner = geteuid();
	access->starter = logind_starter();
	return access;
}

void access_allow(struct access *access, const uid_t *users, size_t count)
{
	free(access->allowed);
	access->allowed = count ? calloc(count, sizeof(*users)) : NULL;
	access->allowed_count = access->allowed ? count : 0;
	if (access->allowed)
		memcpy(access->allowed, users, count * sizeof(*users));
	else if (count)
		log_error("out of memory: \"allow\" is ignored");
}

void access_follow(struct access *access, bool follow)
{
	logind_follow(access->logind, follow);
}

static bool is_allowed(const struct access *access, uid_t user)
{
	for (size_t i = 0; i < access->allowed_count; i++)
		if (access->allowed[i] == user)
			return true;
	return false;
}

static bool is_owner(const struct access *access, uid_t user)
{
	return user == ROOT || (!access->system && user == access->owner);
}

const char *access_refusal(struct access *access, uid_t user)
{
	bool allowed = is_allowed(access, user);

	if (is_owner(access, user))
		return NULL;
	if (!access->system && !allowed)
		return "you are not the active user of this vpadd: it is private, and serves the user who started it";
	if (user != SOMEBODY && logind_on_any_seat(access->logind, user))
		return NULL;
	if (!allowed)
		return "you are not the active user: vpadd serves whoever is logged in at this machine's own screen, and those in \"[daemon] allow\"";
	if (logind_on_any_seat(access->logind, NOBODY))
		return NULL;
	return "you are not the active user: \"[daemon] allow\" holds only while nobody else is logged in at the screen";
}

bool access_may_read(struct access *access, uid_t user, const char *seat)
{
	if (!seat)
		return !access_refusal(access, user);
	if (access->system && user == ROOT)
		return true;

	uid_t active = logind_active_user(access->logind, seat);

	if (active == SOMEBODY)
		return false;
	if (is_owner(access, user))
		return active == NOBODY || active == user ||
		       active == access->owner || active == access->starter;
	if (is_allowed(access, user))
		return active == NOBODY || active == user;
	return access->system && active == user;
}

bool access_active_user(struct access *access, const char *seat, uid_t *user)
{
	*user = logind_active_user(access->logind, seat);
	return *user != SOMEBODY;
}

bool access_locked(struct access *access, const char *seat)
{
	return seat && logind_locked(access->logind, seat);
}
