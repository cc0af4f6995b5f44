#include "config.h"

#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "uinput.h"

static void must(int result, const char *what)
{
	if (result < 0)
		err(EXIT_FAILURE, "%s", what);
}

static void enable(int fd, int type, unsigned long request,
		   const uint64_t *bits, unsigned count)
{
	for (unsigned code = 0; code < count; code++) {
		if (has_bit(bits, code)) {
			must(ioctl(fd, UI_SET_EVBIT, type), "UI_SET_EVBIT");
			must(ioctl(fd, request, code), "enabling a code");
		}
	}
}

static void find_node(struct uinput *device)
{
	char name[32], path[96];
	struct stat node;
	glob_t found;

	must(ioctl(device->fd, UI_GET_SYSNAME(sizeof(name)), name), "sysname");
	snprintf(path, sizeof(path), "/sys/class/input/%s/event*", name);
	if (glob(path, 0, NULL, &found))
		errx(EXIT_FAILURE, "%s has no event node", name);
	snprintf(device->node, sizeof(device->node), "/dev/input%s",
		 strrchr(found.gl_pathv[0], '/'));
	globfree(&found);
	must(stat(device->node, &node), device->node);
	snprintf(path, sizeof(path), "/run/udev/data/c%u:%u",
		 major(node.st_rdev), minor(node.st_rdev));
	while (access(path, F_OK))
		usleep(2000);
}

struct uinput uinput_create(const struct hardware *hardware)
{
	struct uinput device = { .fd = open("/dev/uinput",
					    O_RDWR | O_CLOEXEC) };
	struct uinput_setup setup = { .id = hardware->id };
	int fd = device.fd;

	must(fd, "/dev/uinput");
	enable(fd, EV_KEY, UI_SET_KEYBIT, hardware->keys, KEY_CNT);
	enable(fd, EV_REL, UI_SET_RELBIT, &hardware->relative, REL_CNT);
	enable(fd, EV_ABS, UI_SET_ABSBIT, &hardware->absolute, ABS_CNT);
	enable(fd, EV_SYN, UI_SET_PROPBIT, &hardware->properties,
	       INPUT_PROP_CNT);
	for (unsigned code = 0; code < ABS_CNT; code++) {
		struct uinput_abs_setup axis = { code, hardware->axes[code] };

		if (has_bit(&hardware->absolute, code))
			must(ioctl(fd, UI_ABS_SETUP, &axis), "UI_ABS_SETUP");
	}
	memcpy(setup.name, hardware->name, sizeof(setup.name) - 1);
	if (*hardware->phys)
		must(ioctl(fd, UI_SET_PHYS, hardware->phys), "UI_SET_PHYS");
	must(ioctl(fd, UI_DEV_SETUP, &setup), "UI_DEV_SETUP");
	must(ioctl(fd, UI_DEV_CREATE), "UI_DEV_CREATE");
	find_node(&device);
	return device;
}

static struct uinput with_keys(struct hardware *hardware, unsigned first,
			       unsigned last)
{
	for (unsigned code = first; code <= last; code++)
		set_bit(hardware->keys, code, true);
	return uinput_create(hardware);
}

struct uinput uinput_keyboard(void)
{
	return with_keys(&(struct hardware){ .name = "Test Keyboard",
					     .id = { BUS_USB, 0x1209, 1, 1 } },
			 KEY_ESC, KEY_DELETE);
}

struct uinput uinput_mouse(void)
{
	return with_keys(
		&(struct hardware){ .name = "Test Mouse",
				    .id = { BUS_USB, 0x1209, 2, 1 },
				    .relative = 1 << REL_X | 1 << REL_Y },
		BTN_LEFT, BTN_MIDDLE);
}

struct uinput uinput_joystick(void)
{
	const struct input_absinfo axis = { .minimum = -128, .maximum = 127 };

	return with_keys(
		&(struct hardware){ .name = "Test Joystick",
				    .id = { BUS_USB, 0x1209, 3, 1 },
				    .absolute = 1 << ABS_X | 1 << ABS_Y,
				    .axes = { axis, axis } },
		BTN_TRIGGER, BTN_BASE6);
}

struct uinput uinput_turntable(void)
{
	return with_keys(
		&(struct hardware){ .name = "Test Turntable",
				    .id = { BUS_USB, 0x1ccf, 0x8048, 1 },
				    .absolute = 1 << ABS_X,
				    .axes[ABS_X].maximum = 255 },
		BTN_TRIGGER, BTN_BASE6);
}

void uinput_send(const struct uinput *device, int type, int code, int value)
{
	struct input_event packet[2] = {
		{ .type = type, .code = code, .value = value }
	};

	must((int)write(device->fd, packet, sizeof(packet)), "uinput write");
}
