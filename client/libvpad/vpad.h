/*
 * libvpad: a game's view of one virtual pad served by vpadd. See libvpad(3).
 *
 * Functions that can fail return a negative errno and leave a sentence for the
 * player in vpad_error(). The library never prints, exits or raises a signal.
 * Use each object from one thread at a time. Times are nanoseconds on
 * CLOCK_MONOTONIC.
 */
#ifndef VPAD_H
#define VPAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Opening a pad ----------------------------------------------------------- */

struct vpad;

/*
 * Connects to the daemon at $VPAD_SOCKET, else /run/vpad/socket, and opens the
 * pad called `name`. `config` is NULL or the game's own vpad.conf(5) text,
 * which may define the pad; the user's ~/.config/vpad/NAME.conf is layered over
 * it. A NULL name opens a pad with no controls, for tools.
 *
 * Returns 0 and sets *pad, or sets it to NULL and returns
 *   -ECONNREFUSED  no daemon is running
 *   -EACCES        the daemon does not serve this user now
 *   -ENOENT        there is no such pad
 *   -EINVAL        the game's or the user's text is wrong
 *   -EPROTO        the daemon and this library are of different versions
 *   -ETIMEDOUT     the daemon does not answer
 */
int vpad_open(const char *name, const char *config, struct vpad **pad);

/* Gives up the claim and frees the pad. Accepts NULL. */
void vpad_close(struct vpad *pad);

/*
 * Why this thread's last failing call failed, and what to do about it. One line
 * for each cause, with no final newline, and safe to print.
 */
const char *vpad_error(void);

/*
 * False while the daemon is gone, as of the last update. Held controls were
 * released as forced, and updates reconnect by themselves, claim included.
 */
bool vpad_connected(const struct vpad *pad);

/*
 * Takes the keyboard (and the mouse, if the pad binds it) from the desktop, or
 * gives it back. Joysticks need no claim. Escape ends it, and the library never
 * takes it again unasked. A keyboard is taken once its keys are up.
 *
 * Returns 0, or
 *   -EBUSY     another process holds the claim
 *   -ENODEV    the daemon can read no keyboard with an Escape key
 *   -EACCES    the screen is locked, or another user is active
 *   -EPERM     Escape was held down, which bars claims for a minute
 *   -ENOTCONN  the daemon is gone; the claim is made when it is back
 */
int vpad_claim(struct vpad *pad, bool claim);

/* Whether this process held the claim at the last update. */
bool vpad_claimed(const struct vpad *pad);

/* Controls ---------------------------------------------------------------- */

enum vpad_kind {
	VPAD_KIND_NONE, /* no such control, or a reload removed it */
	VPAD_KIND_BUTTON,
	VPAD_KIND_SCRATCH,
	VPAD_KIND_STICK,
	VPAD_KIND_AXIS,
};

/*
 * The index of a control, in any letter case, or -ENOENT. It stays valid across
 * reloads and reconnects. Every function that reads a control takes an invalid
 * index for a control at rest.
 */
int vpad_control(const struct vpad *pad, const char *name);

/* Indices run from 0 to one less than this, in the order of the config. */
int vpad_control_count(const struct vpad *pad);

/* In lower case, valid until vpad_close(); NULL for an invalid index. */
const char *vpad_control_name(const struct vpad *pad, int control);

enum vpad_kind vpad_control_kind(const struct vpad *pad, int control);

/* Frames ------------------------------------------------------------------ */

/*
 * Starts a frame: takes in all that happened since the previous update, and
 * returns the number of events. What the functions below report changes only
 * here. It never blocks, and while connected makes no system call except to
 * drain vpad_fd().
 */
int vpad_update(struct vpad *pad);

/*
 * Sleeps until an update has something to report. A negative timeout waits for
 * ever. Returns 1, 0 at the timeout, or -EINTR if a signal handler ran.
 */
int vpad_wait(struct vpad *pad, int64_t timeout_ns);

/*
 * A descriptor that polls readable when vpad_update() should be called, or a
 * negative errno. It stays the same across reconnects. Do not read or close it.
 */
int vpad_fd(struct vpad *pad);

/* The present time, on the clock of the events. */
int64_t vpad_now(void);

/* Presses of a button or scratch in this frame. None is lost, even in a gap. */
int vpad_pressed(const struct vpad *pad, int control);

/* Releases in this frame, forced ones included. */
int vpad_released(const struct vpad *pad, int control);

/* Whether the control is away from rest at the end of this frame. */
bool vpad_held(const struct vpad *pad, int control);

enum vpad_phase {
	VPAD_PHASE_UP,
	VPAD_PHASE_JUST_PRESSED, /* even if released again within the frame */
	VPAD_PHASE_HELD,
	VPAD_PHASE_JUST_RELEASED,
};

enum vpad_phase vpad_phase(const struct vpad *pad, int control);

/*
 * A button's 0 or 1; a scratch's +1 (clockwise), 0 or -1; an axis's value; a
 * stick's x. Analog values lie within -1..1, times the control's scale.
 */
float vpad_value(const struct vpad *pad, int control);

/* The same as of the previous frame. */
float vpad_previous_value(const struct vpad *pad, int control);

struct vpad_position {
	float x; /* right is positive */
	float y; /* up is positive */
};

/* Where a stick is, and where it was in the previous frame. */
struct vpad_position vpad_stick(const struct vpad *pad, int control);
struct vpad_position vpad_previous_stick(const struct vpad *pad, int control);

/* A stick's direction as on a numpad: 5 is neutral, 6 right, 8 up. */
int vpad_direction(const struct vpad *pad, int control);

/*
 * How far a scratch's disc or knob turned in this frame, clockwise positive, in
 * laps of its axis (256 counts of a mouse) times the control's scale. Turning
 * on makes no event, so it does not end vpad_wait().
 */
double vpad_turned(const struct vpad *pad, int control);

/* Events ------------------------------------------------------------------ */

enum vpad_event_type {
	/* Of one control. Its presses and releases alternate. */
	VPAD_EVENT_PRESS,
	VPAD_EVENT_RELEASE,
	VPAD_EVENT_MOVE,
	/* Of the whole pad. */
	VPAD_EVENT_CONNECT,    /* a device began to feed it */
	VPAD_EVENT_DISCONNECT, /* such a device went away */
	VPAD_EVENT_GAP,	       /* events were lost; the true state follows */
	VPAD_EVENT_CLAIM,
	VPAD_EVENT_UNCLAIM,
	VPAD_EVENT_ESCAPE, /* Escape is ending the claim; UNCLAIM follows */
	VPAD_EVENT_RAW,	   /* see vpad_watch_devices() */
};

struct vpad_event {
	int64_t time_ns; /* the kernel's timestamp */
	enum vpad_event_type type;
	int control;   /* -1 if the event is of the whole pad */
	int value;     /* PRESS: 1, or -1 for counter-clockwise; RAW: evdev's */
	float x, y;    /* MOVE: a stick's position; an axis's value is x */
	int direction; /* MOVE: a stick's numpad direction; 0 for an axis */
	bool forced;   /* not the player's doing: unplug, lost claim... */

	/* What caused it: a vpad_device's id, or 0, and evdev's numbers. */
	int device;
	uint16_t input_type, input_code;
	const char *device_name; /* CONNECT and DISCONNECT; else NULL */
};

/* This frame's events in order, valid until the next update. */
const struct vpad_event *vpad_events(const struct vpad *pad, int *count);

/*
 * Writes an event as the line of `vpadctl watch`, with no newline. Returns the
 * length as snprintf() does; 512 bytes are always enough.
 */
int vpad_format_event(const struct vpad *pad, const struct vpad_event *event,
		      char *text, size_t size);

/* Bindings ---------------------------------------------------------------- */

/* One source or option of a control. */
struct vpad_binding {
	int control;
	const char *key;   /* as in a config: "scratch.cw", "key1.debounce" */
	const char *value; /* "joystick:ABS_Y-"; "" if the key is unbound */
	const char *label; /* for players: "Joystick Y axis -", "Left Shift" */
	bool option;	   /* the key takes a setting, not sources */
	const char *file;  /* where it was written */
	int line;
};

/*
 * The bindings in force, by control. Like each vpad_list_ function, it asks the
 * daemon and returns a count or a negative errno; one free() of the array frees
 * all that it points to.
 */
int vpad_list_bindings(struct vpad *pad, struct vpad_binding **bindings);

/* Devices and the daemon, for tools --------------------------------------- */

enum vpad_device_kind {
	VPAD_DEVICE_KEYBOARD = 1 << 0,
	VPAD_DEVICE_MOUSE = 1 << 1,
	VPAD_DEVICE_JOYSTICK = 1 << 2,
};

enum vpad_device_state {
	VPAD_DEVICE_IDLE,    /* nobody needs it, so it is not open */
	VPAD_DEVICE_OPEN,    /* read alongside other programs */
	VPAD_DEVICE_WAITING, /* to be grabbed once its keys are up */
	VPAD_DEVICE_GRABBED,
	VPAD_DEVICE_BUSY,   /* another program has grabbed it */
	VPAD_DEVICE_DENIED, /* the daemon may not read it */
};

/* A key, button or axis. */
struct vpad_input {
	uint16_t type, code; /* evdev's */
	const char *name;    /* in a config: "KEY_Z", "button3", "ABS_X" */
	const char *label;   /* for players: "Z", "Button 3", "X axis" */
	bool needs_claim;    /* all but a joystick's buttons and axes */
	bool bound;	     /* the open pad binds it */
	/* An absolute axis, once the device has been open. */
	int32_t minimum, maximum, fuzz, flat, resolution;
	int32_t value; /* at the time of listing; 0 if it needs the claim */
};

/* Its strings are valid UTF-8 with no control characters. */
struct vpad_device {
	int id; /* as in events; a replugged device gets a new one */
	const char *name, *phys, *uniq;
	const char *path; /* its node, or its recording */
	bool recording;	  /* given to vpadd with --input */
	uint16_t bus, vendor, product, version;
	uint32_t properties; /* a bit for each INPUT_PROP_ */
	unsigned kinds;	     /* vpad_device_kind bits */
	int player;	     /* N of joystickN, or 0 */
	enum vpad_device_state state;
	int input_count;
	const struct vpad_input *inputs; /* by type, then code */
};

/* The devices that this user may read. Listing opens none. */
int vpad_list_devices(struct vpad *pad, struct vpad_device **devices);

/* The names of the daemon's pads. */
int vpad_list_pads(struct vpad *pad, const char ***names);

enum vpad_watch {
	/*
	 * Every device feeds the pad RAW events: each change of a key or axis,
	 * and EV_SYN after each packet. The claim rules them as it does
	 * controls, and Escape is never among them.
	 */
	VPAD_WATCH_RAW = 1 << 0,
	/* With RAW: a claim takes mice too, though the pad binds none. */
	VPAD_WATCH_MICE = 1 << 1,
	/* The joysticks that feed the pad are hidden from other programs. */
	VPAD_WATCH_EXCLUSIVE = 1 << 2,
};

/*
 * Sets the vpad_watch bits, at first 0, and returns 0 once the devices are
 * ready, or a negative errno.
 */
int vpad_watch_devices(struct vpad *pad, unsigned flags);

/*
 * Has the daemon read its files again, and returns 0; or -EINVAL with every
 * error in vpad_error(), leaving the old configuration in force.
 */
int vpad_reload(struct vpad *pad);

#ifdef __cplusplus
}
#endif

#endif
