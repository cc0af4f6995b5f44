/* Who may read which devices. Call it from the main thread only. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct access;

/*
 * `changed` is called from the loop whenever an answer may have changed.
 * Returns NULL after logging why.
 */
struct access *access_create(void (*changed)(void *data), void *data);

/* Sets the users of "[daemon] allow", which are copied. */
void access_allow(struct access *access, const uid_t *users, size_t count);

/*
 * Follows logind only while there are clients, so that an idle daemon never
 * wakes. Turn it on before asking the questions below.
 */
void access_follow(struct access *access, bool follow);

/* NULL if the user may connect now; else the reason, as a sentence. */
const char *access_refusal(struct access *access, uid_t user);

/* Whether the user may read a seat's devices. A recording's seat is NULL. */
bool access_may_read(struct access *access, uid_t user, const char *seat);

/*
 * Who is active at a seat, to compare with an earlier answer. False if unknown.
 */
bool access_active_user(struct access *access, const char *seat, uid_t *user);

/* Whether logind reports the seat's active session as locked. */
bool access_locked(struct access *access, const char *seat);
