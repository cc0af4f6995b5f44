/* What logind says of the seats. Without logind, nobody is active anywhere. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define NOBODY ((uid_t)-1)
/* The answer when logind cannot be asked. It is no user's id. */
#define SOMEBODY ((uid_t)-2)

struct logind;

/* `changed` is called from the loop. Returns NULL after logging why. */
struct logind *logind_create(void (*changed)(void *data), void *data);
void logind_follow(struct logind *logind, bool follow);

uid_t logind_active_user(struct logind *logind, const char *seat_name);

/* Whether some seat has that user active; NOBODY asks for a vacant seat. */
bool logind_on_any_seat(struct logind *logind, uid_t user);

/* An active session counts as locked until logind has said that it is not. */
bool logind_locked(struct logind *logind, const char *seat_name);

/* The user from whose login this process was started, sudo or not. */
uid_t logind_starter(void);
