/*
 * The devices that vpadd knows. The main thread owns the list and says what it
 * needs of each; an open device has a thread of its own (reader.h). The two
 * meet under one lock, which also covers all that the sink touches.
 */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "common/macros.h"
#include "map/packet.h"
#include "vpad.h"

enum device_need {
	NEED_NOTHING,
	NEED_READ,
	NEED_GRAB,
};

/* What a reader waits for the main thread to do. */
enum device_ask {
	ASK_NOTHING,
	ASK_APPEAR, /* take `offer` as a newly plugged device */
	ASK_OPEN,   /* take the axes of `offer`, and a fresh input state */
	ASK_SLOT,   /* give it a player slot */
	ASK_VANISH,
};

struct device {
	/* Under the lock. */
	struct link *links; /* the sink's own */
	/* Later packets reached nobody else. NEVER without a grab. */
	int64_t grabbed_since;
	int64_t escape_since; /* NEVER while Escape is up */
	bool awaits_press;    /* to take a player slot */
	struct input_state input;
	enum device_need need, served;
	enum vpad_device_state state;
	bool running;
	bool finished; /* it will not be present again */
	enum device_ask ask;
	const struct hardware *offer;

	/* The main thread's; a reader may read them. */
	char *path;
	char *syspath, *seat; /* NULL for a recording */
	void (*run)(struct device *device);
	struct hardware hardware;

	/* The main thread's alone. */
	TAILQ_ENTRY(device) entry;
	pthread_t thread;
	bool present, readable, answered;
	enum device_need wanted; /* while the next need is worked out */
	uint16_t id;
	unsigned openings; /* each starts from a new input state */
	unsigned revision; /* of `hardware` */
};

TAILQ_HEAD(device_list, device);

struct device_sink {
	/* From a reader, under the lock. Two return the next deadline. */
	int64_t (*packet)(struct device *device, const struct packet *packet);
	int64_t (*expire)(struct device *device, int64_t now);
	void (*gap)(struct device *device, int64_t time);
	void (*escape)(void *data, int64_t time);
	/* From the loop. It must let go of each device that is not present. */
	void (*changed)(void *data);
	/* From the loop: udev has set up one of our own uinput devices. */
	void (*own)(void *data, const char *sysname);
	void *data;
};

extern struct device_list devices;
extern struct device_sink device_sink;
extern pthread_mutex_t device_lock;

int devices_init(const struct device_sink *sink);

/* Has the loop call the sink's `changed`. Any thread may call it. */
void devices_poke(void);

/* No game is running: a player who returns no longer displaces anyone. */
void devices_rest(void);

/* Lists a device that is not yet present. NULL if memory ran out. */
struct device *device_create(const char *path, void (*run)(struct device *));
void device_appear(struct device *device, const struct hardware *hardware);
void device_unplug(struct device *device);

/* Starts or interrupts its reader. Call it without the lock. */
void device_want(struct device *device, enum device_need need);

/* For readers, under the lock, which it releases while it waits. */
void device_ask(struct device *device, enum device_ask ask,
		const struct hardware *offer);

static inline bool device_is_recording(const struct device *device)
{
	return !device->syspath;
}
