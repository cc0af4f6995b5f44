#include "config.h"

#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/macros.h"
#include "hurry.h"

static timer_t timer;

static void on_tick(int number)
{
}

int hurry_init(void)
{
	struct sigaction action = { .sa_handler = on_tick,
				    .sa_flags = SA_RESTART };
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
				  .sigev_signo = SIGRTMIN,
				  ._sigev_un._tid = gettid() };

	if (sigaction(SIGRTMIN, &action, NULL) ||
	    timer_create(CLOCK_MONOTONIC, &event, &timer))
		return -errno;
	return 0;
}

/* It repeats, since the first tick may come before the call has begun. */
static void tick_every(long nanoseconds)
{
	struct timespec period = { 0, nanoseconds };

	timer_settime(timer, 0, &(struct itimerspec){ period, period }, NULL);
}

ssize_t hurried_recv(int fd, void *buffer, size_t size)
{
	tick_every(NS_PER_MS);

	ssize_t got = recv(fd, buffer, size, MSG_DONTWAIT);
	tick_every(0);
	return got;
}

void hurried_close(int fd)
{
	tick_every(NS_PER_MS);
	close(fd);
	tick_every(0);
}
