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
 *   -EBUSY     another program holds the claim, or the keyboard
 *   -EPERM     Escape was held down, which bars claims for a minute
 * or one of these, after which the claim is made as soon as it can be:
 *   -ENODEV    the daemon can read no keyboard with an Escape key
 *   -EACCES    the screen is locked, or another user is active
 *   -ENOTCONN  the daemon is gone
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
 * ever. Returns 1, 0 at the timeout, or -EINTR if a signal handler ran; but as
 * with read(), a wait for ever goes on after a handler that has SA_RESTART.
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
	bool connected;	   /* it reads a device that is plugged in now */
	const char *file;  /* where it was written */
	int line;
};

/*
 * The bindings in force, by control. Like each vpad_list_ function, it asks the
 * daemon and returns a count or a negative errno; one free() of the array frees
 * all that it points to.
 */
int vpad_list_bindings(struct vpad *pad, struct vpad_binding **bindings);

/*
 * Sets a key of the pad as a line of the user's file would, at once but only in
 * memory: "key1" to "KEY_A, joystick:button2", "gas.scale" to "1.5", "fire.off"
 * to "keyboard". "" unbinds, and NULL goes back to the game's or the system's
 * value. See vpad_bind(3).
 *
 * Returns 0, or changes nothing and returns -ENOENT for an unknown control,
 * -EINVAL for a wrong key or value, or -ENOTCONN.
 */
int vpad_set(struct vpad *pad, const char *key, const char *value);

/*
 * Writes the changes since the last save into the user's file, atomically. All
 * other lines stay as the file has them by now. Returns 0 or a negative errno.
 */
int vpad_save(struct vpad *pad);

/* Drops unsaved changes and reads the user's file again. 0 or -errno. */
int vpad_revert(struct vpad *pad);

/* That file's path, whether or not it exists; NULL if there is no home. */
const char *vpad_user_file(const struct vpad *pad);

enum vpad_gesture_kind {
	VPAD_GESTURE_BUTTON, /* or key */
	VPAD_GESTURE_HAT,
	VPAD_GESTURE_TRIGGER, /* or pedal: it rests at an end */
	VPAD_GESTURE_STICK,
	VPAD_GESTURE_TURNTABLE,	  /* or knob: it stays where it is left */
	VPAD_GESTURE_THREE_STATE, /* a digital turntable or lever */
	VPAD_GESTURE_MOUSE,
	VPAD_GESTURE_WHEEL,
};

/* One thing that the player did. */
struct vpad_gesture {
	enum vpad_gesture_kind kind;
	int direction; /* +1 if the value rose, -1 if it fell; 0 for a button */
	bool wraps;    /* the axis has been seen to go right round */
	int device;    /* as in events */
	unsigned device_kind; /* the one vpad_device_kind that it counts as */
	uint16_t input_type, input_code;
	char label[64]; /* for players: "Button 3", "X axis +" */
};

/* Listens for gestures. Keep one for as long as the screen that asks. */
struct vpad_capture;

/*
 * Starts listening to some vpad_device_kind bits; keyboards and mice are heard
 * only under the claim. Meanwhile the pad has RAW events too, and its controls
 * go on working. Returns 0 and sets *capture, or sets it to NULL and returns a
 * negative errno.
 */
int vpad_capture_new(struct vpad *pad, unsigned kinds,
		     struct vpad_capture **capture);

/* Call it before vpad_close(). Accepts NULL. */
void vpad_capture_free(struct vpad_capture *capture);

/*
 * Call it once after each vpad_update(), and ten times a second or more, since
 * keeping still is part of a gesture. Returns 1 with a gesture, 0 with none,
 * -ECANCELED if Escape ended the claim, or another negative errno.
 */
int vpad_capture_update(struct vpad_capture *capture,
			struct vpad_gesture *gesture);

enum vpad_bind {
	VPAD_BIND_ADD = 1 << 0,	  /* the key keeps what that device gave it */
	VPAD_BIND_SHARE = 1 << 1, /* other controls keep the same input */
};

/*
 * Makes a gesture work a button, an axis or a direction ("key1", "gas",
 * "scratch.cw", "move.left"), in memory as vpad_set() does. It replaces what
 * that device gave the key, and is taken away from other controls. A turntable
 * or analog stick is bound both ways at once.
 *
 * Returns as vpad_set(); -EINVAL also if the gesture cannot work that key, and
 * -ENODEV if its device has gone.
 */
int vpad_bind(struct vpad *pad, const char *key,
	      const struct vpad_gesture *gesture, unsigned flags);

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
	bool spins;	     /* and does so with .spin */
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
	/*
	 * Other programs see the pad as a uinput gamepad, laid out as
	 * vpadctl(1) says. It is at rest while this user is not the active one.
	 * A pad with no name gets none, but learns whether it could.
	 */
	VPAD_WATCH_GAMEPAD = 1 << 3,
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

/* The same, but changes nothing even if the files are right. */
int vpad_check(struct vpad *pad);

/* Commands ---------------------------------------------------------------- */

/*
 * Recognises one player's moves, written as in vpad-commands(7), in the events
 * that it is fed. It needs no daemon and reads no clock, so times may be the
 * game's own. Only setting it up allocates memory.
 */
struct vpad_commands;

/* Returns 0 and sets *commands, or sets it to NULL and returns -ENOMEM. */
int vpad_command_new(struct vpad_commands **commands);

/* Accepts NULL. */
void vpad_command_free(struct vpad_commands *commands);

/*
 * Sets the stick that directions are read from, and the right-hand one of twin
 * sticks or -1. Returns 0, or -EINVAL if either is no control.
 */
int vpad_command_sticks(struct vpad_commands *commands, int first, int second);

/*
 * Gives a button a name, of letters only, for moves added from now on. A name
 * given to several buttons means any of them. Returns 0, -EINVAL, or -E2BIG
 * past 32 buttons or 128 names.
 */
int vpad_command_button(struct vpad_commands *commands, const char *name,
			int control);

/*
 * Sets options, such as "step=12f negative", for moves added from now on.
 * Returns 0, or -EINVAL with the column and cause in vpad_error().
 */
int vpad_command_defaults(struct vpad_commands *commands, const char *options);

/*
 * Adds a move such as "236P" or "[4]6P; charge=40f" and returns its index,
 * counted from 0; or adds nothing and returns -EINVAL with the column and cause
 * in vpad_error(), -E2BIG past 4096 moves, or -ENOMEM.
 */
int vpad_command_add(struct vpad_commands *commands, const char *notation);

/* A disabled move neither matches nor keeps a lesser move from matching. */
void vpad_command_enable(struct vpad_commands *commands, int move,
			 bool enabled);

/* From this time on the player faces left, or right as at first. */
void vpad_command_face(struct vpad_commands *commands, int64_t time_ns,
		       bool left);

/*
 * Takes in the next event: its time, type, control, forced, and a stick's
 * direction, x and y. One stamped before its predecessor counts as made with
 * it.
 */
void vpad_command_feed(struct vpad_commands *commands,
		       const struct vpad_event *event);

/*
 * Says that all events up to and including this time have been fed; call it
 * once a frame. Matches expire here, but none before a frame could take it.
 */
void vpad_command_advance(struct vpad_commands *commands, int64_t now_ns);

struct vpad_match {
	int64_t time_ns; /* of its last step; a chord's first press */
	int move;
	int link;      /* which link of a chain, counted from 0 */
	bool complete; /* false if the chain has more links */
	int control;   /* the button or stick that ended it */
	float angle;   /* the stick's, in radians: 0 is right, pi/2 up */
};

/*
 * Removes the oldest match from the buffer, which keeps the newest 64, or
 * returns false. Call it only while the character can act.
 */
bool vpad_command_take(struct vpad_commands *commands,
		       struct vpad_match *match);

/*
 * Lets one link that follows `match` in any chain count between two times,
 * inclusive, in place of any earlier window. A NULL match only closes that.
 */
void vpad_command_open_link(struct vpad_commands *commands,
			    const struct vpad_match *match, int64_t from_ns,
			    int64_t until_ns);

/*
 * Hit-stop: between two times neither the buffer nor an open link's window
 * ages. Moves are still recognised, and charge still builds.
 */
void vpad_command_pause(struct vpad_commands *commands, int64_t from_ns,
			int64_t until_ns);

enum vpad_miss_cause {
	VPAD_MISS_LATE,	   /* the step came after its window */
	VPAD_MISS_SLOW,	   /* each step was in time, but not the whole */
	VPAD_MISS_SHORT,   /* a charge, hold or turn was cut short */
	VPAD_MISS_STRAY,   /* other input came before a strict step */
	VPAD_MISS_SKIPPED, /* the step was left out */
};

struct vpad_miss {
	int64_t time_ns; /* of the input that would have ended the move */
	int move;
	int offset, length; /* the step, in bytes of the move's notation */
	enum vpad_miss_cause cause;
};

/*
 * Finds the newest input later than `after_ns` that nearly made a longer move
 * than it did, or returns false. It is for training modes, and far slower than
 * matching.
 */
bool vpad_command_near_miss(const struct vpad_commands *commands,
			    int64_t after_ns, struct vpad_miss *miss);

/* The size of a saved state, which does not depend on the moves. */
size_t vpad_command_state_size(void);

/* Copies all that changes after set-up into plain bytes, at any alignment. */
void vpad_command_save(const struct vpad_commands *commands, void *state);

/*
 * Goes back to a state saved by this version of the library, from this matcher
 * or one set up alike. Returns 0, or -EINVAL if that had other moves.
 */
int vpad_command_restore(struct vpad_commands *commands, const void *state);

/* Handlers ---------------------------------------------------------------- */

/* One row of a table. */
struct vpad_handler {
	int control; /* -1 for the events of the whole pad */
	void (*call)(const struct vpad_event *event, void *game);
};

/* Passes events to the table in use. See vpad_handlers(3). */
struct vpad_handlers;

/* Returns 0 and sets *handlers, or sets it to NULL and returns -ENOMEM. */
int vpad_handlers_new(struct vpad_handlers **handlers);

/* Calls no handler, and must not be called by one. Accepts NULL. */
void vpad_handlers_free(struct vpad_handlers *handlers);

/*
 * Copies a table and swaps it in: at once or, from inside a handler, when that
 * returns. The old table first gets a forced release or move to rest for all
 * that it saw held, and the new one hears nothing of a held button or stick
 * until that is let go.
 *
 * Returns 0, or -EINVAL with the old table in use if a row names no control or
 * the same one as another.
 */
int vpad_handlers_use(struct vpad_handlers *handlers,
		      const struct vpad_handler *table, size_t rows,
		      void *game);

/* Calls the handler of each event, in order. Not to be called by a handler. */
void vpad_handlers_dispatch(struct vpad_handlers *handlers,
			    const struct vpad_event *events, int count);

/* Frame clock ------------------------------------------------------------- */

/* Cuts time, and events with it, into a game's steps. See vpad_clock(3). */
struct vpad_clock;

/*
 * Makes a clock of so many fixed steps a second or, given 0, of one variable
 * step a frame. A frame simulates at most `catch_up_ns`, or one fixed step, and
 * skips any time before that.
 *
 * Returns 0 and sets *clock, or sets it to NULL and returns -EINVAL or -ENOMEM.
 */
int vpad_clock_new(double steps_per_second, int64_t catch_up_ns,
		   struct vpad_clock **clock);

/* Accepts NULL. */
void vpad_clock_free(struct vpad_clock *clock);

/*
 * Changes the rate from the end of the last step on, losing no time or event.
 * Returns 0, or -EINVAL unless it is 0 or from 0.001 to a million.
 */
int vpad_clock_set_rate(struct vpad_clock *clock, double steps_per_second);

/*
 * Sleeps until the next of this many evenly spaced deadlines a second. If that
 * has passed it returns at once, and skips any others that have. Returns 0,
 * -EINVAL, or -EINTR if a signal handler ran, which leaves the deadline as it
 * is.
 */
int vpad_clock_sleep(struct vpad_clock *clock, double frames_per_second);

/*
 * Starts a frame at `now_ns` and copies its events; the first frame starts the
 * clock. Returns 0, or -ENOMEM having done nothing.
 */
int vpad_clock_frame(struct vpad_clock *clock, int64_t now_ns,
		     const struct vpad_event *events, int count);

struct vpad_step {
	int64_t start_ns, end_ns;
	double seconds; /* to simulate; the same for every fixed step */
	/*
	 * The events stamped up to and including end_ns that no earlier step
	 * had, valid until the next step or frame.
	 */
	const struct vpad_event *events;
	int count;
};

/* Gives the frame's next step, or returns false if no more are due. */
bool vpad_clock_step(struct vpad_clock *clock, struct vpad_step *step);

/*
 * How far the frame is into the next fixed step, from 0 to 1: draw that far
 * from the previous state to the present one. With variable steps it is 1.
 */
double vpad_clock_fraction(const struct vpad_clock *clock);

#ifdef __cplusplus
}
#endif

#endif
