#include "config.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "loop.h"

static int epoll = -1;

int loop_init(void)
{
	epoll = epoll_create1(EPOLL_CLOEXEC);
	return epoll < 0 ? -errno : 0;
}

static int control(int operation, struct watch *watch, uint32_t events)
{
	struct epoll_event event = { .events = events, .data.ptr = watch };

	return epoll_ctl(epoll, operation, watch->fd, &event) ? -errno : 0;
}

int loop_add(struct watch *watch, uint32_t events)
{
	return control(EPOLL_CTL_ADD, watch, events);
}

int loop_change(struct watch *watch, uint32_t events)
{
	return control(EPOLL_CTL_MOD, watch, events);
}

void loop_remove(struct watch *watch)
{
	control(EPOLL_CTL_DEL, watch, 0);
}

/* One at a time, so no event is left over for a watch that has been freed. */
void loop_dispatch(void)
{
	struct epoll_event event;

	if (epoll_wait(epoll, &event, 1, -1) == 1) {
		struct watch *watch = event.data.ptr;

		watch->ready(watch->data);
	}
}

int64_t loop_now(void)
{
	return clock_now();
}

static void timer_ready(void *data)
{
	struct timer *timer = data;
	uint64_t expirations;

	if (read(timer->watch.fd, &expirations, sizeof(expirations)) > 0)
		timer->expired(timer->data);
}

int timer_init(struct timer *timer, void (*expired)(void *data), void *data)
{
	int fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);

	*timer = (struct timer){ { fd, timer_ready, timer }, expired, data };
	if (fd < 0)
		return -errno;

	int error = loop_add(&timer->watch, EPOLLIN);
	if (error)
		close(fd);
	return error;
}

void timer_set(struct timer *timer, int64_t deadline)
{
	struct itimerspec when = clock_alarm(deadline);

	timerfd_settime(timer->watch.fd, TFD_TIMER_ABSTIME, &when, NULL);
}
