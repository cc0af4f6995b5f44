#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "common/clock.h"
#include "evemu.h"
#include "log.h"
#include "reader.h"
#include "recording.h"

/* Time for the first client to claim the keyboard. */
#define LEAD_IN (100 * NS_PER_MS)
/* A recording that starts later than this is stamped by a clock, not from 0. */
#define LATEST_START (600 * NS_PER_SECOND)
/* A FIFO's description is complete when it pauses this long. */
#define DESCRIPTION_PAUSE (50 * NS_PER_MS)

enum {
	MAX_REPORTED_LINES = 20,
};

struct player {
	struct device *device;
	struct report report;
	struct evemu *evemu;
	int fd;
	bool plugged;
	/* Of a FIFO. */
	int64_t last_read;
	/* Of a file. */
	int timer;
	int64_t offset;
	enum evemu_item next;
};

static void play(struct player *player, enum evemu_item item, int64_t time)
{
	struct packet packet = player->evemu->packet;

	packet.time = time;
	pthread_mutex_lock(&device_lock);
	if (item == EVEMU_PACKET)
		reader_deliver(player->device, &packet);
	else
		device_sink.gap(player->device, time);
	pthread_mutex_unlock(&device_lock);
}

static void unplug(struct player *player)
{
	struct device *device = player->device;

	if (!player->plugged)
		return;
	player->plugged = false;
	reader_run_out(device);
	pthread_mutex_lock(&device_lock);
	device->input = (struct input_state){ 0 };
	device->escape_since = NEVER;
	device_ask(device, ASK_VANISH, NULL);
	pthread_mutex_unlock(&device_lock);
}

static void plug(struct player *player)
{
	unplug(player);
	player->plugged = true;
	pthread_mutex_lock(&device_lock);
	device_ask(player->device, ASK_APPEAR, &player->evemu->hardware);
	pthread_mutex_unlock(&device_lock);
	/* A claim that was waiting for this keyboard began only now. */
	player->last_read = clock_now();
}

static int read_fifo(void *data)
{
	struct player *player = data;
	enum evemu_item item;

	if (evemu_fill(player->evemu, player->fd) < 0)
		return -errno;
	player->last_read = clock_now();
	while ((item = evemu_next(player->evemu)) != EVEMU_HUNGRY) {
		if (item == EVEMU_END)
			return -EPIPE;
		if (item == EVEMU_DESCRIBED)
			plug(player);
		else
			play(player, item, player->last_read);
	}
	/* What followed may have made no packet, and a yield wakes clients. */
	if (player->evemu->describing || player->evemu->packet.followed)
		reader_yield();
	return 0;
}

static void follow_writer(struct player *player)
{
	while (!reader_pump(player->device, player->fd, read_fifo, player)) {
		int64_t complete = player->last_read + DESCRIPTION_PAUSE;

		if (!player->evemu->describing)
			continue;
		if (clock_now() < complete)
			reader_wake_by(complete);
		else if (evemu_finish_description(player->evemu))
			plug(player);
	}
}

/* A new descriptor waits for a new writer. The old one keeps any early data. */
static bool reopen(struct player *player)
{
	struct statfs where;

	if (player->fd >= 0 && !fstatfs(player->fd, &where) &&
	    where.f_type == PIPEFS_MAGIC)
		return false;

	int fd = open(player->device->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0) {
		log_error("%s: %s", player->device->path, strerror(errno));
		return false;
	}
	if (player->fd >= 0)
		close(player->fd);
	player->fd = fd;
	return true;
}

static void finish(struct player *player)
{
	unplug(player);
	free(player->evemu);
	if (player->fd >= 0)
		close(player->fd);
	pthread_mutex_lock(&device_lock);
	player->device->finished = true;
	pthread_mutex_unlock(&device_lock);
}

static void run_fifo(struct device *device)
{
	struct player player = {
		.device = device,
		.report = { stderr, MAX_REPORTED_LINES, .warn = true },
		.fd = -1,
	};

	while (reopen(&player)) {
		struct pollfd writer = { .fd = player.fd, .events = POLLIN };

		unplug(&player);
		free(player.evemu);
		player.evemu = evemu_create(device->path, true, &player.report);
		if (!player.evemu ||
		    TEMP_FAILURE_RETRY(poll(&writer, 1, -1)) < 0)
			break;
		follow_writer(&player);
	}
	finish(&player);
}

/* Lines that change nothing, at the end too, still take their time. */
static void await_next(struct player *player)
{
	player->next = evemu_read(player->evemu, player->fd);

	int64_t time = player->evemu->packet.time;
	if (!player->offset)
		player->offset = clock_now() + LEAD_IN -
				 (time > LATEST_START ? time : 0);

	struct itimerspec when = clock_alarm(player->offset + time);
	timerfd_settime(player->timer, TFD_TIMER_ABSTIME, &when, NULL);
}

static int read_file(void *data)
{
	struct player *player = data;
	uint64_t expirations;

	if (read(player->timer, &expirations, sizeof(expirations)) < 0)
		return -errno;
	if (player->next == EVEMU_END || player->next == EVEMU_BAD)
		return -EPIPE;
	play(player, player->next, player->offset + player->evemu->packet.time);
	await_next(player);
	return 0;
}

static void run_file(struct device *device)
{
	struct player player = {
		.device = device,
		.report = { stderr, MAX_REPORTED_LINES },
		.plugged = true,
		.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
	};

	if (player.timer < 0)
		log_error("%s: %s", device->path, strerror(errno));
	if (evemu_open(device->path, &player.report, &player.evemu,
		       &player.fd) &&
	    player.timer >= 0) {
		await_next(&player);
		while (!reader_pump(device, player.timer, read_file, &player))
			;
	}
	if (player.timer >= 0)
		close(player.timer);
	finish(&player);
}

static struct device *create(const char *path, void (*run)(struct device *),
			     struct report *report)
{
	struct device *device = device_create(path, run);

	if (!device) {
		report_error(report, (struct place){ path, 0 },
			     "out of memory");
		return NULL;
	}
	/* No desktop reads it, so it is as good as grabbed. */
	device->grabbed_since = INT64_MIN;
	device->state = VPAD_DEVICE_OPEN;
	return device;
}

static bool add_file(const char *path, struct report *report)
{
	struct player check = { 0 };
	enum evemu_item item = EVEMU_BAD;
	struct device *device = NULL;

	if (evemu_open(path, report, &check.evemu, &check.fd))
		do
			item = evemu_read(check.evemu, check.fd);
		while (item != EVEMU_END && item != EVEMU_BAD);
	if (item == EVEMU_END && (device = create(path, run_file, report)))
		device_appear(device, &check.evemu->hardware);
	free(check.evemu);
	if (check.fd >= 0)
		close(check.fd);
	return device;
}

bool recording_add(const char *path, struct report *report)
{
	struct stat status;

	if (stat(path, &status) || !S_ISFIFO(status.st_mode) ||
	    access(path, R_OK))
		return add_file(path, report);

	struct device *device = create(path, run_fifo, report);
	if (device)
		device_want(device, NEED_READ);
	return device;
}
