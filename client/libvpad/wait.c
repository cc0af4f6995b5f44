/* The two ways to sleep: a futex, and a descriptor to poll. */
#include "config.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "failure.h"
#include "pad.h"

static int interrupted(void)
{
	return fail(EINTR, "interrupted by a signal");
}

static bool has_news(const struct vpad *pad)
{
	return atomic_load(&pad->segment->head) != pad->frame.tail;
}

static OUT_OF_LINE int wait_for_daemon(struct vpad *pad, int64_t deadline)
{
	while (!pad_reconnect(pad)) {
		struct timespec until = clock_timespec(
			deadline < pad->retry_at ? deadline : pad->retry_at);

		if (clock_now() >= deadline)
			return 0;
		if (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until,
				    NULL))
			return interrupted();
	}
	return 1;
}

static int wait_for_records(struct vpad *pad, int64_t deadline)
{
	_Atomic uint32_t *life = &pad->doorbell->life;
	struct timespec until = clock_timespec(deadline);
	int error = 0;

	for (;;) {
		/* Pairs with publisher_flush(). */
		uint32_t seen = atomic_fetch_or(life, FUTEX_WAITERS);

		if (has_news(pad) || !(seen & FUTEX_TID_MASK) || error)
			break;
		if (syscall(SYS_futex, life, FUTEX_WAIT_BITSET,
			    seen | FUTEX_WAITERS,
			    deadline == NEVER ? NULL : &until, NULL,
			    FUTEX_BITSET_MATCH_ANY) &&
		    errno != EAGAIN)
			error = errno;
		else if (has_news(pad))
			return 1;
	}
	atomic_fetch_and(life, ~FUTEX_WAITERS);
	if (has_news(pad) || !error)
		return 1;
	return error == EINTR ? interrupted() : 0;
}

int vpad_wait(struct vpad *pad, int64_t timeout_ns)
{
	if (pad->segment &&
	    (has_news(pad) || !pad->connected || !daemon_is_alive(pad)))
		return 1;

	int64_t deadline = NEVER;
	if (timeout_ns >= 0 && timeout_ns < NEVER / 2)
		deadline = clock_now() + timeout_ns;
	if (!pad->segment)
		return wait_for_daemon(pad, deadline);
	return timeout_ns ? wait_for_records(pad, deadline) : 0;
}

void poller_wake_at(struct vpad *pad, int64_t deadline)
{
	struct itimerspec when = clock_alarm(deadline);

	if (pad->epoll < 0)
		return;
	timerfd_settime(pad->timer, TFD_TIMER_ABSTIME, &when, NULL);
	pad->timer_set = deadline != NEVER;
}

/* Records may be there before the doorbell is armed, hence the timer. */
void poller_watch_bell(struct vpad *pad, bool watch)
{
	struct epoll_event event = { .events = EPOLLIN };

	if (pad->epoll < 0)
		return;
	if (pad->bell >= 0)
		epoll_ctl(pad->epoll, watch ? EPOLL_CTL_ADD : EPOLL_CTL_DEL,
			  pad->bell, &event);
	pad->armed = false;
	pad->bytes_owed = 0;
	if (watch)
		poller_wake_at(pad, 0);
}

/* Each time the daemon clears the flag it sends one byte, a moment later. */
void poller_drain(struct vpad *pad)
{
	char bytes[16];

	if (pad->timer_set)
		poller_wake_at(pad, NEVER);
	if (!atomic_exchange(&pad->doorbell->polling, 1))
		pad->bytes_owed += pad->armed;
	pad->armed = true;
	if (pad->bytes_owed > 0) {
		ssize_t got =
			recv(pad->bell, bytes, sizeof(bytes), MSG_DONTWAIT);

		pad->bytes_owed -= got > 0 ? (int)got : 0;
	}
}

static int open_poller(struct vpad *pad)
{
	struct epoll_event event = { .events = EPOLLIN };
	int epoll = epoll_create1(EPOLL_CLOEXEC);
	int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);

	if (epoll >= 0 && timer >= 0 &&
	    !epoll_ctl(epoll, EPOLL_CTL_ADD, timer, &event)) {
		pad->epoll = epoll;
		pad->timer = timer;
		return 0;
	}

	int error = errno;
	if (epoll >= 0)
		close(epoll);
	if (timer >= 0)
		close(timer);
	return fail(error, "cannot make a descriptor to poll: %s",
		    strerror(error));
}

int vpad_fd(struct vpad *pad)
{
	if (pad->epoll >= 0)
		return pad->epoll;

	int error = open_poller(pad);
	if (error)
		return error;
	pad->busy = true;
	poller_watch_bell(pad, true);
	/* With nothing to report, it should not poll readable even once. */
	if (pad->segment)
		poller_drain(pad);
	if (!pad->connected || has_news(pad) || !daemon_is_alive(pad))
		poller_wake_at(pad, 0);
	return pad->epoll;
}
