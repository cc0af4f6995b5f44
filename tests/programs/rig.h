/* A private vpadd for tests and benchmarks in C. Any failure exits. */
#pragma once

#include <sys/types.h>

#include "vpad.h"

enum {
	RIG_MAX_FIFOS = 64,
	RIG_REAL_DEVICES = -1,
};

struct rig {
	char folder[32];
	pid_t daemon;
	int fifo_count;
	int fifos[RIG_MAX_FIFOS];
};

enum rig_device {
	RIG_KEYBOARD,
	RIG_JOYSTICK, /* 16 buttons; X and Y -100..100; Z 0..255 */
};

/*
 * Starts vpadd on that many FIFOs, or else on the machine's devices, with the
 * stock pads if `config` is NULL. Sets VPAD_SOCKET.
 */
void rig_start(struct rig *rig, const char *config, int fifo_count);
void rig_write_config(const struct rig *rig, const char *config);
void rig_kill(struct rig *rig, int signal_number);
/* Starts it again after rig_kill(), with nothing plugged in. */
void rig_restart(struct rig *rig);
void rig_stop(struct rig *rig);

void rig_plug(struct rig *rig, int fifo, enum rig_device device);
void rig_unplug(struct rig *rig, int fifo);
void rig_send(const struct rig *rig, int fifo, int type, int code, int value);

/* vpad_open(). */
struct vpad *rig_open(const char *name, const char *config);

/* Updates until a frame has such an event, and returns it. */
struct vpad_event rig_await(struct vpad *pad, enum vpad_event_type type);

/* Runs a shell command in a child that dies with us. */
pid_t rig_spawn(const char *command);
