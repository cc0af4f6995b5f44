#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <libudev.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "config/printable.h"
#include "discovery.h"
#include "evdev.h"
#include "log.h"
#include "loop.h"

static struct udev *udev;
static struct udev_monitor *monitor;
static struct watch watch;
static struct timer retry;

/*
 * libudev reads files as it goes, and without a descriptor to do so it answers
 * as if the device had no name, or were not there.
 */
static void retry_if_starved(void)
{
	int probe = fcntl(retry.watch.fd, F_DUPFD_CLOEXEC, 0);

	if (probe < 0)
		timer_set(&retry, loop_now() + NS_PER_SECOND);
	else
		close(probe);
}

/* The parent's uevent has all of these, so one read of sysfs gives them. */
static const char *property(struct udev_device *input, const char *name)
{
	const char *value = udev_device_get_property_value(input, name);

	return value ? value : "";
}

static void read_text(struct udev_device *input, const char *name, char *text)
{
	const char *quoted = property(input, name);
	int length = (int)strlen(quoted);

	snprintf(text, HARDWARE_TEXT_SIZE, "%.*s", length > 2 ? length - 2 : 0,
		 quoted + (length > 0));
	make_printable(text);
}

/* Hexadecimal longs, the highest first. */
static void read_bits(struct udev_device *input, const char *name,
		      uint64_t *bits, unsigned count)
{
	const char *start = property(input, name),
		   *word = start + strlen(start);

	for (unsigned first = 0; word > start && first < count;
	     first += LONG_BIT) {
		do
			word--;
		while (word > start && *word != ' ');
		bits[first / 64] |= (uint64_t)strtoul(word, NULL, 16)
				    << first % 64;
	}
}

static void describe(struct udev_device *input, struct hardware *hardware)
{
	uint16_t *ids[] = { &hardware->id.bustype, &hardware->id.vendor,
			    &hardware->id.product, &hardware->id.version };
	char *product = (char *)property(input, "PRODUCT");

	for (size_t i = 0; i < ARRAY_LENGTH(ids); i++)
		*ids[i] = (uint16_t)strtoul(product + (*product == '/'),
					    &product, 16);
	read_text(input, "NAME", hardware->name);
	read_text(input, "PHYS", hardware->phys);
	read_text(input, "UNIQ", hardware->uniq);
	read_bits(input, "PROP", &hardware->properties, INPUT_PROP_CNT);
	read_bits(input, "KEY", hardware->keys, KEY_CNT);
	read_bits(input, "REL", &hardware->relative, REL_CNT);
	read_bits(input, "ABS", &hardware->absolute, ABS_CNT);
	hardware->kinds = hardware_kinds(hardware);
}

static struct device *find(const char *syspath)
{
	struct device *device;

	TAILQ_FOREACH(device, &devices, entry)
		if (device->present && device->syspath &&
		    !strcmp(device->syspath, syspath))
			return device;
	return NULL;
}

static const char *seat_of(struct udev_device *node)
{
	const char *seat = udev_device_get_property_value(node, "ID_SEAT");

	return seat && *seat ? seat : "seat0";
}

static void add(struct udev_device *node)
{
	struct udev_device *input = udev_device_get_parent(node);
	const char *path = udev_device_get_devnode(node);
	struct hardware hardware = { 0 };

	if (!input || !path)
		return;
	describe(input, &hardware);
	if (!strcmp(hardware.phys, OWN_PHYS)) {
		device_sink.own(device_sink.data,
				udev_device_get_sysname(input));
		return;
	}
	if (!hardware.kinds)
		return;

	struct device *device = device_create(path, evdev_run);
	if (!device)
		return;
	device->syspath = strdup(udev_device_get_syspath(node));
	device->seat = strdup(seat_of(node));
	device->readable = !access(path, R_OK);
	if (device->syspath && device->seat)
		device_appear(device, &hardware);
	else
		device_unplug(device);
}

/* Until udev has run its rules, a node has neither its seat nor its owner. */
static void update(struct udev_device *node, bool removed)
{
	struct device *known = find(udev_device_get_syspath(node));

	if (known && (removed || strcmp(known->seat, seat_of(node)) != 0)) {
		device_unplug(known);
		known = NULL;
	}
	if (!known && !removed && udev_device_get_is_initialized(node) &&
	    !strncmp(udev_device_get_sysname(node), "event", strlen("event")))
		add(node);
}

static int by_port(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* In the order of their ports, so that twins keep their slots across boots. */
static void update_all(struct udev_list_entry *first)
{
	struct udev_list_entry *entry;
	size_t count = 0;

	udev_list_entry_foreach(entry, first)
		count++;

	const char **paths = calloc(count + 1, sizeof(*paths));
	if (!paths)
		return;
	count = 0;
	udev_list_entry_foreach(entry, first)
		paths[count++] = udev_list_entry_get_name(entry);
	qsort(paths, count, sizeof(*paths), by_port);
	for (size_t i = 0; i < count; i++) {
		struct udev_device *node =
			udev_device_new_from_syspath(udev, paths[i]);

		if (node)
			update(node, false);
		udev_device_unref(node);
	}
	free(paths);
}

static void scan(void)
{
	struct udev_enumerate *list = udev_enumerate_new(udev);
	struct device *device;

	TAILQ_FOREACH(device, &devices, entry)
		if (device->present && device->syspath &&
		    access(device->syspath, F_OK))
			device_unplug(device);
	if (!list)
		return;
	udev_enumerate_add_match_subsystem(list, "input");
	udev_enumerate_add_match_sysname(list, "event*");
	udev_enumerate_scan_devices(list);
	update_all(udev_enumerate_get_list_entry(list));
	udev_enumerate_unref(list);
	retry_if_starved();
}

static void on_retry(void *data)
{
	if (monitor)
		scan();
	devices_poke();
}

int discovery_init(void)
{
	return timer_init(&retry, on_retry, NULL);
}

/*
 * udev replaces a file in this folder for each change to a device. A time from
 * the last few ticks of the clock could be given to the next change too.
 */
static bool may_have_changed(void)
{
	static struct timespec seen;
	struct timespec before = seen, now;
	struct stat status;

	seen = (struct timespec){ 0 };
	if (stat("/run/udev/data", &status) ||
	    clock_gettime(CLOCK_REALTIME, &now) ||
	    (now.tv_sec - status.st_mtim.tv_sec) * NS_PER_SECOND + now.tv_nsec -
			    status.st_mtim.tv_nsec <
		    50 * NS_PER_MS)
		return true;
	seen = status.st_mtim;
	return seen.tv_sec != before.tv_sec || seen.tv_nsec != before.tv_nsec;
}

static void on_hotplug(void *data)
{
	struct udev_device *node = udev_monitor_receive_device(monitor);

	if (node) {
		const char *action = udev_device_get_action(node);

		update(node, action && !strcmp(action, "remove"));
		udev_device_unref(node);
		retry_if_starved();
	} else if (errno == ENOBUFS) {
		scan();
	}
	devices_poke();
}

static int start_monitor(void)
{
	if ((!udev && !(udev = udev_new())) ||
	    !(monitor = udev_monitor_new_from_netlink(udev, "udev")))
		return -errno;
	udev_monitor_filter_add_match_subsystem_devtype(monitor, "input", NULL);
	watch = (struct watch){ udev_monitor_get_fd(monitor), on_hotplug,
				NULL };

	int error = udev_monitor_enable_receiving(monitor);
	return error < 0 ? error : loop_add(&watch, EPOLLIN);
}

void discovery_follow(bool follow)
{
	if (follow == (monitor != NULL))
		return;
	if (!follow) {
		loop_remove(&watch);
		monitor = udev_monitor_unref(monitor);
		return;
	}

	int error = start_monitor();
	if (error) {
		log_error("cannot follow udev: %s", strerror(-error));
		monitor = udev_monitor_unref(monitor);
		retry_if_starved();
		return;
	}
	if (may_have_changed())
		scan();
}
