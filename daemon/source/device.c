#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include "device.h"
#include "log.h"
#include "loop.h"
#include "players.h"
#include "reader.h"

struct device_list devices = TAILQ_HEAD_INITIALIZER(devices);
struct device_sink device_sink;
pthread_mutex_t device_lock = PTHREAD_MUTEX_INITIALIZER;

static pthread_cond_t answered = PTHREAD_COND_INITIALIZER;
static struct watch poked;
static struct players *players;

void devices_poke(void)
{
	eventfd_write(poked.fd, 1);
}

void devices_rest(void)
{
	players_end_loans(players);
}

struct device *device_create(const char *path, void (*run)(struct device *))
{
	struct device *device = calloc(1, sizeof(*device));

	if (!device || !(device->path = strdup(path))) {
		free(device);
		return NULL;
	}
	device->run = run;
	device->grabbed_since = device->escape_since = NEVER;
	device->readable = true;
	TAILQ_INSERT_TAIL(&devices, device, entry);
	return device;
}

static void seat_player(struct device *device)
{
	const struct hardware *moved = players_join(players, &device->hardware);
	struct device *other;

	device->revision++;
	TAILQ_FOREACH(other, &devices, entry)
		other->revision += &other->hardware == moved;
}

void device_appear(struct device *device, const struct hardware *hardware)
{
	static uint16_t last_id;
	bool controller = hardware_is_controller(hardware);

	last_id = last_id % UINT16_MAX + 1;
	device->id = last_id;
	device->hardware = *hardware;
	device->present = true;
	if (controller)
		seat_player(device);
	pthread_mutex_lock(&device_lock);
	device->awaits_press =
		!controller && hardware_button_code(hardware, 1) >= 0;
	pthread_mutex_unlock(&device_lock);
}

static void vanish(struct device *device)
{
	if (device->present)
		players_leave(players, &device->hardware);
	device->present = false;
}

void device_unplug(struct device *device)
{
	vanish(device);
	pthread_mutex_lock(&device_lock);
	device->finished = true;
	pthread_mutex_unlock(&device_lock);
	devices_poke();
}

void device_want(struct device *device, enum device_need need)
{
	pthread_mutex_lock(&device_lock);
	bool start = need && !device->running && !device->finished;

	if (device->running && need != device->need)
		reader_interrupt(device->thread);
	device->need = need;
	device->running |= start;
	pthread_mutex_unlock(&device_lock);

	int error = start ? reader_start(device) : 0;
	if (error) {
		log_error("%s: cannot start a thread: %s", device->path,
			  strerror(-error));
		pthread_mutex_lock(&device_lock);
		device->running = false;
		pthread_mutex_unlock(&device_lock);
	}
}

void device_ask(struct device *device, enum device_ask ask,
		const struct hardware *offer)
{
	device->ask = ask;
	device->offer = offer;
	devices_poke();
	while (device->ask)
		pthread_cond_wait(&answered, &device_lock);
}

static void answer(struct device *device)
{
	pthread_mutex_lock(&device_lock);
	enum device_ask ask = device->ask;
	pthread_mutex_unlock(&device_lock);

	device->answered = ask;
	if (ask == ASK_APPEAR) {
		device_appear(device, device->offer);
	} else if (ask == ASK_OPEN) {
		memcpy(device->hardware.axes, device->offer->axes,
		       sizeof(device->hardware.axes));
		device->openings++;
		device->revision++;
	} else if (ask == ASK_SLOT && device->present) {
		seat_player(device);
	} else if (ask == ASK_VANISH) {
		vanish(device);
	}
}

static void release_readers(void)
{
	struct device *device, *next;

	pthread_mutex_lock(&device_lock);
	for (device = TAILQ_FIRST(&devices); device; device = next) {
		next = TAILQ_NEXT(device, entry);
		if (device->answered)
			device->ask = ASK_NOTHING;
		device->answered = false;
		if (device->finished && !device->running && !device->present) {
			TAILQ_REMOVE(&devices, device, entry);
			free(device->path);
			free(device->syspath);
			free(device->seat);
			free(device);
		}
	}
	pthread_cond_broadcast(&answered);
	pthread_mutex_unlock(&device_lock);
}

static void on_poke(void *data)
{
	struct device *device;
	eventfd_t count;

	eventfd_read(poked.fd, &count);
	TAILQ_FOREACH(device, &devices, entry)
		answer(device);
	device_sink.changed(device_sink.data);
	release_readers();
}

int devices_init(const struct device_sink *sink)
{
	device_sink = *sink;
	poked.ready = on_poke;
	poked.fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
	if (poked.fd < 0 || !(players = players_create()))
		return -errno;
	readers_init();
	return loop_add(&poked, EPOLLIN);
}
