#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "gamepad-layout.h"
#include "gamepad.h"
#include "source/discovery.h"

enum {
	MAX_GAMEPADS = 16,
	BATCH_SIZE = 64,
};

/* vpadctl's mapping for SDL names this id, which reads "vpda". */
static const struct input_id identity = { BUS_VIRTUAL, 0x7076, 0x6164, 1 };

struct gamepad {
	int fd;
	bool muted;
	int count, packet_start;
	int64_t time;
	struct input_event batch[BATCH_SIZE];
	int32_t sums[ABS_CNT]; /* opposite directions share an axis */
	int32_t values[MAX_CONTROLS][2];
	struct gamepad_control controls[MAX_CONTROLS];
	char sysname[32];
};

static int gamepad_count;

static int add_axis(int fd, unsigned code)
{
	bool hat = code >= ABS_HAT0X, trigger = code == ABS_Z || code == ABS_RZ;
	int maximum = hat ? 1 : AXIS_RANGE;
	struct uinput_abs_setup axis = { (uint16_t)code,
					 { .minimum = trigger ? 0 : -maximum,
					   .maximum = maximum } };

	return ioctl(fd, UI_ABS_SETUP, &axis);
}

static int add_fixed_codes(int fd)
{
	int failed = ioctl(fd, UI_SET_EVBIT, EV_KEY) |
		     ioctl(fd, UI_SET_EVBIT, EV_ABS) | add_axis(fd, ABS_HAT0X) |
		     add_axis(fd, ABS_HAT0Y);

	for (int code = BTN_SOUTH; code <= BTN_THUMBR; code++)
		if (code != BTN_C && code != BTN_Z && code != BTN_TL2 &&
		    code != BTN_TR2)
			failed |= ioctl(fd, UI_SET_KEYBIT, code);
	for (int code = BTN_TRIGGER_HAPPY1; code <= LAST_FIXED_BUTTON; code++)
		failed |= ioctl(fd, UI_SET_KEYBIT, code);
	for (int code = ABS_X; code <= LAST_FIXED_AXIS; code++)
		failed |= add_axis(fd, code);
	return failed;
}

static int plug_in(struct gamepad *gamepad, const char *pad_name)
{
	struct uinput_setup setup = { .id = identity };
	int fd = gamepad->fd, failed = add_fixed_codes(fd);

	for (int i = 0; i < 2 * MAX_CONTROLS; i++) {
		struct gamepad_code code =
			gamepad->controls[i / 2].codes[i % 2];

		if (code.type == EV_KEY)
			failed |= ioctl(fd, UI_SET_KEYBIT, code.code);
		else if (code.type == EV_ABS)
			failed |= add_axis(fd, code.code);
	}
	snprintf(setup.name, sizeof(setup.name), "vpad %s", pad_name);
	if (failed || ioctl(fd, UI_SET_PHYS, OWN_PHYS) ||
	    ioctl(fd, UI_DEV_SETUP, &setup) || ioctl(fd, UI_DEV_CREATE) ||
	    ioctl(fd, UI_GET_SYSNAME(sizeof(gamepad->sysname) - 1),
		  gamepad->sysname) < 0)
		return -errno;
	return 0;
}

static int open_uinput(struct report *report)
{
	int fd = open("/dev/uinput", O_WRONLY | O_CLOEXEC), error = errno;
	bool denied = error == EACCES || error == EPERM;

	if (fd >= 0)
		return fd;
	report_error(
		report, (struct place){ .file = "/dev/uinput" }, "%s; %s",
		strerror(error),
		denied ? "vpadd may not make a gamepad. Use the vpadd service, whose udev rule gives it uinput"
		       : "vpadd cannot make a gamepad. Load the module with 'modprobe uinput'");
	return denied ? -EACCES : -ENODEV;
}

static int build(struct gamepad *gamepad, const struct plan *plan,
		 const char *pad_name, struct report *report)
{
	const char *homeless = gamepad_layout(plan, gamepad->controls);
	struct place place = { .file = pad_name };

	if (homeless) {
		report_error(
			report, place,
			"a gamepad has nothing left for '%s': its limits are 48 buttons and 14 axes, beside start, back, guide, the triggers and the d-pad",
			homeless);
		return -E2BIG;
	}
	if (gamepad_count > MAX_GAMEPADS) {
		report_error(report, place,
			     "more gamepads than the limit of %d",
			     MAX_GAMEPADS);
		return -EBUSY;
	}

	int error = plug_in(gamepad, pad_name);
	if (error)
		report_error(report, place, "uinput refused the gamepad: %s",
			     strerror(-error));
	return error;
}

int gamepad_create(const struct plan *plan, const char *pad_name,
		   struct report *report, struct gamepad **gamepad)
{
	int fd = open_uinput(report);

	*gamepad = NULL;
	if (fd < 0)
		return fd;

	struct gamepad *made = pad_name ? calloc(1, sizeof(*made)) : NULL;
	if (!made) {
		close(fd);
		return pad_name ? -ENOMEM : 0;
	}
	made->fd = fd;
	gamepad_count++;

	int error = build(made, plan, pad_name, report);
	if (error)
		gamepad_destroy(made);
	else
		*gamepad = made;
	return error;
}

void gamepad_destroy(struct gamepad *gamepad)
{
	if (!gamepad)
		return;
	close(gamepad->fd);
	gamepad_count--;
	free(gamepad);
}

bool gamepad_is_called(const struct gamepad *gamepad, const char *sysname)
{
	return !strcmp(gamepad->sysname, sysname);
}

/* From Linux 6.5 on, uinput passes the time on. */
static void append(struct gamepad *gamepad, struct input_event event)
{
	event.input_event_sec = gamepad->time / NS_PER_SECOND;
	event.input_event_usec = gamepad->time % NS_PER_SECOND / NS_PER_US;
	gamepad->batch[gamepad->count++] = event;
}

static void end_packet(struct gamepad *gamepad)
{
	if (gamepad->count > gamepad->packet_start)
		append(gamepad, (struct input_event){ .type = EV_SYN });
	gamepad->packet_start = gamepad->count;
}

void gamepad_flush(struct gamepad *gamepad)
{
	if (!gamepad->count)
		return;
	end_packet(gamepad);
	/* uinput neither blocks nor refuses a write to a device that exists. */
	TEMP_FAILURE_RETRY(write(gamepad->fd, gamepad->batch,
				 gamepad->count * sizeof(*gamepad->batch)));
	gamepad->count = gamepad->packet_start = 0;
}

/* Readers take a packet whole, so a second change of a code needs another. */
static void send_change(struct gamepad *gamepad, struct gamepad_code code,
			int32_t value, int64_t time)
{
	bool apart = time != gamepad->time;

	for (int i = gamepad->packet_start; i < gamepad->count; i++)
		apart |= gamepad->batch[i].code == code.code;
	if (gamepad->count + 3 > BATCH_SIZE)
		gamepad_flush(gamepad);
	if (apart)
		end_packet(gamepad);
	gamepad->time = time;
	append(gamepad, (struct input_event){ .type = code.type,
					      .code = code.code,
					      .value = value });
}

static void set(struct gamepad *gamepad, int index, int part, float level,
		int64_t time)
{
	struct gamepad_code code = gamepad->controls[index].codes[part];
	int32_t *old = &gamepad->values[index][part];
	int32_t value = (int32_t)lrintf(MAX(MIN(level, 1), -1) * code.scale);

	if (value == *old)
		return;

	int32_t sent = value;
	if (code.type == EV_ABS) {
		int32_t range = abs(code.scale);
		bool trigger = code.code == ABS_Z || code.code == ABS_RZ;

		sent = gamepad->sums[code.code] += value - *old;
		sent = MAX(MIN(sent, range), trigger ? 0 : -range);
	}
	*old = value;
	send_change(gamepad, code, sent, time);
}

/* A hat has only the eight directions, which the mapper has worked out. */
static struct vpad_position position_of(const struct gamepad_control *control,
					const struct record *record)
{
	int direction = record->state - 1, row = direction / 3;

	if (control->codes[0].code != ABS_HAT0X)
		return (struct vpad_position){ record->x, record->y };
	return (struct vpad_position){ (float)(direction % 3 - 1),
				       (float)(row - 1) };
}

void gamepad_record(struct gamepad *gamepad, const struct record *record)
{
	const struct gamepad_control *control =
		&gamepad->controls[record->control];
	bool analog = control->kind == VPAD_KIND_STICK ||
		      control->kind == VPAD_KIND_AXIS;
	struct vpad_position levels = { 0 };

	if (gamepad->muted)
		return;
	/* What was found held makes no press, and all else means rest. */
	if (record->type == VPAD_EVENT_PRESS && !analog)
		levels = (struct vpad_position){ record->state > 0,
						 record->state < 0 };
	else if ((record->type & RECORD_TYPE) == VPAD_EVENT_MOVE && analog &&
		 (control->kind == VPAD_KIND_STICK) == (record->state != 0))
		levels = position_of(control, record);
	set(gamepad, record->control, 0, levels.x, record->time);
	set(gamepad, record->control, 1, levels.y, record->time);
}

void gamepad_mute(struct gamepad *gamepad, bool muted, int64_t now)
{
	for (int i = 0; muted && !gamepad->muted && i < 2 * MAX_CONTROLS; i++)
		set(gamepad, i / 2, i % 2, 0, now);
	gamepad->muted = muted;
	gamepad_flush(gamepad);
}
