#include "config.h"

#include "serve/logind.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/queue.h>
#include <systemd/sd-bus.h>
#include <systemd/sd-login.h>
#include <unistd.h>

#include "common/macros.h"
#include "log.h"
#include "loop.h"

#define LOGIND "org.freedesktop.login1"
#define SESSION LOGIND ".Session"
#define SESSIONS "/org/freedesktop/login1/session"
#define PROPERTIES "org.freedesktop.DBus.Properties"
#define SESSION_CHANGES                                                        \
	"type='signal',sender='" LOGIND "',path_namespace='" SESSIONS          \
	"',interface='" PROPERTIES "',member='PropertiesChanged',"             \
	"arg0='" SESSION "'"

#define RETRY_DELAY NS_PER_SECOND

struct seat {
	LIST_ENTRY(seat) link;
	struct logind *logind;
	char *name;
	uid_t user;
	/* The active session's object, or NULL. */
	char *session;
	enum {
		LOCK_UNKNOWN,
		LOCK_OPEN,
		LOCK_SHUT
	} lock;
	sd_bus_slot *question;
};

struct logind {
	void (*changed)(void *data);
	void *data;
	bool following;
	/* Changes could go unseen, so no seat can be vouched for. */
	bool blind;
	/*
	 * Closing a monitor takes the kernel milliseconds, so it is opened on
	 * the loop's next turn: never for a client that is refused at once.
	 */
	bool monitor_due;
	LIST_HEAD(, seat) seats;

	sd_login_monitor *monitor;
	struct watch monitor_watch;
	sd_bus *bus;
	struct watch bus_watch;

	/* Runs the bus, reports news and retries what failed. */
	struct timer timer;
	int64_t retry_at;
	bool news;
};

static void schedule(struct logind *logind)
{
	int64_t deadline = logind->news || logind->monitor_due
				   ? loop_now()
				   : logind->retry_at;
	uint64_t bus_deadline;

	if (logind->bus) {
		loop_change(&logind->bus_watch, sd_bus_get_events(logind->bus));
		if (sd_bus_get_timeout(logind->bus, &bus_deadline) > 0 &&
		    bus_deadline < (uint64_t)(deadline / NS_PER_US))
			deadline = (int64_t)bus_deadline * NS_PER_US + 1;
	}
	timer_set(&logind->timer, deadline);
}

static void retry_later(struct logind *logind, const char *what, int error)
{
	log_error("cannot learn %s from logind: %s", what, strerror(-error));
	logind->retry_at = loop_now() + RETRY_DELAY;
}

static void set_lock(struct seat *seat, int lock)
{
	seat->logind->news |= (int)seat->lock != lock;
	seat->lock = lock;
}

static void forget_lock(struct seat *seat)
{
	seat->question = sd_bus_slot_unref(seat->question);
	set_lock(seat, LOCK_UNKNOWN);
}

static void close_bus(struct logind *logind)
{
	struct seat *seat;

	LIST_FOREACH(seat, &logind->seats, link)
		forget_lock(seat);
	if (logind->bus)
		loop_remove(&logind->bus_watch);
	logind->bus = sd_bus_close_unref(logind->bus);
}

static void lose_bus(struct logind *logind, int error)
{
	close_bus(logind);
	retry_later(logind, "whether the screen is locked", error);
}

static void read_lock(struct seat *seat, sd_bus_message *message)
{
	int locked = true;

	sd_bus_message_read(message, "v", "b", &locked);
	set_lock(seat, locked ? LOCK_SHUT : LOCK_OPEN);
}

static int answered(sd_bus_message *reply, void *data, sd_bus_error *unused)
{
	struct seat *seat = data;
	int error = sd_bus_message_get_errno(reply);

	seat->question = sd_bus_slot_unref(seat->question);
	if (error) {
		set_lock(seat, LOCK_UNKNOWN);
		retry_later(seat->logind, "whether the screen is locked",
			    -error);
	} else {
		read_lock(seat, reply);
	}
	return 1;
}

static void read_changes(struct seat *seat, sd_bus_message *signal)
{
	const char *name;

	sd_bus_message_skip(signal, "s");
	sd_bus_message_enter_container(signal, 'a', "{sv}");
	while (sd_bus_message_enter_container(signal, 'e', "sv") > 0 &&
	       sd_bus_message_read(signal, "s", &name) > 0) {
		if (strcmp(name, "LockedHint") == 0) {
			read_lock(seat, signal);
			return;
		}
		sd_bus_message_skip(signal, "v");
		sd_bus_message_exit_container(signal);
	}
}

static int session_changed(sd_bus_message *signal, void *data,
			   sd_bus_error *unused)
{
	struct logind *logind = data;
	struct seat *seat;

	/*
	 * The bus checks the sender of a broadcast, but anyone may write to us.
	 */
	if (sd_bus_message_get_destination(signal))
		return 0;
	LIST_FOREACH(seat, &logind->seats, link)
		if (seat->session &&
		    !strcmp(seat->session, sd_bus_message_get_path(signal)))
			read_changes(seat, signal);
	return 0;
}

/* With no callback for it, a match that the bus refuses ends the connection. */
static int open_bus(struct logind *logind)
{
	sd_bus *bus = NULL;
	int error = sd_bus_open_system(&bus);

	if (error >= 0)
		error = sd_bus_add_match_async(bus, NULL, SESSION_CHANGES,
					       session_changed, NULL, logind);
	if (error >= 0) {
		logind->bus_watch.fd = sd_bus_get_fd(bus);
		error = loop_add(&logind->bus_watch, EPOLLIN);
	}
	logind->bus = error < 0 ? sd_bus_close_unref(bus) : bus;
	return error;
}

static void ask_lock(struct seat *seat)
{
	struct logind *logind = seat->logind;

	if (!seat->session || seat->question || logind->retry_at != NEVER)
		return;

	int error = logind->bus ? 0 : open_bus(logind);

	if (error >= 0)
		error = sd_bus_call_method_async(
			logind->bus, &seat->question, LOGIND, seat->session,
			PROPERTIES, "Get", answered, seat, "ss", SESSION,
			"LockedHint");
	if (error < 0)
		lose_bus(logind, error);
}

/* Takes one step, so that a flood of messages cannot hold the loop. */
static void run_bus(struct logind *logind)
{
	int result = sd_bus_process(logind->bus, NULL);

	if (result < 0)
		lose_bus(logind, result);
	else if (sd_bus_is_open(logind->bus) <= 0)
		lose_bus(logind, -ECONNRESET);
}

/*
 * After a logout, a session stays active for as long as it has processes left,
 * while the login prompt is back on its terminal.
 */
static int read_active(const char *seat, uid_t *user, char **path)
{
	char *id = NULL, *state = NULL;
	int error = sd_seat_get_active(seat, &id, user);

	if (error >= 0)
		error = sd_session_get_state(id, &state);
	if (error >= 0)
		error = strcmp(state, "closing") == 0
				? -ENODATA
				: sd_bus_path_encode(SESSIONS, id, path);
	free(state);
	free(id);
	return error;
}

static void read_seat(struct seat *seat)
{
	char *session = NULL;
	int error = read_active(seat->name, &seat->user, &session);

	if (error == -ENODATA || error == -ENXIO || error == -EINVAL) {
		seat->user = NOBODY;
	} else if (error < 0) {
		seat->user = SOMEBODY;
		retry_later(seat->logind, "who is active", error);
	}
	if (!session || !seat->session || strcmp(session, seat->session) != 0)
		forget_lock(seat);
	free(seat->session);
	seat->session = session;
}

static struct seat *get_seat(struct logind *logind, const char *name)
{
	struct seat *seat;

	if (logind->blind)
		return NULL;
	LIST_FOREACH(seat, &logind->seats, link)
		if (strcmp(seat->name, name) == 0)
			return seat;

	seat = calloc(1, sizeof(*seat));
	if (!seat || !(seat->name = strdup(name))) {
		free(seat);
		return NULL;
	}
	seat->logind = logind;
	LIST_INSERT_HEAD(&logind->seats, seat, link);
	read_seat(seat);
	schedule(logind);
	return seat;
}

static void open_monitor(struct logind *logind)
{
	sd_login_monitor *monitor = NULL;
	int error = sd_login_monitor_new(NULL, &monitor);

	if (error >= 0) {
		logind->monitor_watch.fd = sd_login_monitor_get_fd(monitor);
		error = loop_add(&logind->monitor_watch, EPOLLIN);
	}
	logind->monitor = error < 0 ? sd_login_monitor_unref(monitor) : monitor;
	logind->blind = error < 0;
	if (error < 0)
		retry_later(logind, "of user switches", error);
}

static void reread_seats(struct logind *logind)
{
	struct seat *seat;

	LIST_FOREACH(seat, &logind->seats, link) {
		read_seat(seat);
		/* A restarted logind forgets a lock without a signal. */
		if (seat->lock == LOCK_SHUT)
			ask_lock(seat);
	}
	logind->news = true;
}

static void work(void *data)
{
	struct logind *logind = data;

	if (logind->monitor_due || loop_now() >= logind->retry_at) {
		logind->retry_at = NEVER;
		if (logind->monitor_due || logind->blind)
			open_monitor(logind);
		logind->monitor_due = false;
		reread_seats(logind);
	}
	if (logind->bus)
		run_bus(logind);

	bool news = logind->news;

	logind->news = false;
	schedule(logind);
	if (news)
		logind->changed(logind->data);
}

static void logins_changed(void *data)
{
	struct logind *logind = data;

	sd_login_monitor_flush(logind->monitor);
	reread_seats(logind);
	work(logind);
}

static void stop_following(struct logind *logind)
{
	struct seat *seat;

	close_bus(logind);
	while ((seat = LIST_FIRST(&logind->seats))) {
		LIST_FIRST(&logind->seats) = LIST_NEXT(seat, link);
		free(seat->session);
		free(seat->name);
		free(seat);
	}
	if (logind->monitor)
		loop_remove(&logind->monitor_watch);
	logind->monitor = sd_login_monitor_unref(logind->monitor);
	logind->blind = logind->monitor_due = logind->news = false;
	logind->retry_at = NEVER;
}

void logind_follow(struct logind *logind, bool follow)
{
	if (follow == logind->following)
		return;
	logind->following = follow;
	if (follow)
		logind->monitor_due = access("/run/systemd/seats", F_OK) == 0;
	else
		stop_following(logind);
	schedule(logind);
}

struct logind *logind_create(void (*changed)(void *data), void *data)
{
	struct logind *logind = calloc(1, sizeof(*logind));
	int error = logind ? timer_init(&logind->timer, work, logind) : -ENOMEM;

	if (error < 0) {
		log_error("cannot follow logind: %s", strerror(-error));
		free(logind);
		return NULL;
	}
	logind->changed = changed;
	logind->data = data;
	logind->retry_at = NEVER;
	logind->monitor_watch = (struct watch){ -1, logins_changed, logind };
	logind->bus_watch = (struct watch){ -1, work, logind };
	return logind;
}

uid_t logind_active_user(struct logind *logind, const char *seat_name)
{
	const struct seat *seat = get_seat(logind, seat_name);

	return seat ? seat->user : SOMEBODY;
}

bool logind_on_any_seat(struct logind *logind, uid_t user)
{
	char **names = NULL;
	int count = sd_get_seats(&names);
	bool found = logind_active_user(logind, "seat0") == user;

	for (int i = 0; i < count; i++) {
		found |= logind_active_user(logind, names[i]) == user;
		free(names[i]);
	}
	free(names);
	return found;
}

bool logind_locked(struct logind *logind, const char *seat_name)
{
	struct seat *seat = get_seat(logind, seat_name);

	if (!seat)
		return true;
	if (seat->user == NOBODY)
		return false;
	if (seat->lock == LOCK_UNKNOWN && !seat->question) {
		ask_lock(seat);
		schedule(logind);
	}
	return seat->lock != LOCK_OPEN;
}

uid_t logind_starter(void)
{
	uid_t user;

	return sd_pid_get_owner_uid(0, &user) < 0 ? geteuid() : user;
}
