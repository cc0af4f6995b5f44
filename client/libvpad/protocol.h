/*
 * What vpadd and libvpad say to each other; vpad(7) explains it. Both ends are
 * on one machine, so numbers are in its byte order.
 */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

#include "vpad.h"

#define DEFAULT_SOCKET "/run/vpad/socket"

enum {
	/* "vpd" and the version. Any change to this file takes a new one. */
	PROTOCOL_MAGIC = 0x76706402,
	NAME_SIZE = 64,
	MAX_TEXT_SIZE = 4 << 20,
	MAX_MESSAGE_SIZE = 4 * MAX_TEXT_SIZE,
	MAX_PAD_CONTROLS = 512,
	/*
	 * Indices are never reused, so reloads that rename controls need more.
	 */
	MAX_CONTROLS = 2 * MAX_PAD_CONTROLS,
	RING_SIZE = 8192,
};

/* The socket ---------------------------------------------------------------
 *
 * Each request gets one reply. Either is this header and then fields (wire.h).
 * A failed request's reply has one field, the message.
 */
struct message_header {
	uint32_t magic;
	int32_t code; /* an enum request; in a reply, 0 or a negative errno */
	uint32_t size;
};

enum request {
	/*
	 * The first request. Fields: the pad's name; vpad_watch bits; whether
	 * to restore the claim; a count, and the names that must keep their
	 * indices; then as REQUEST_CONFIGURE. The reply carries shared_fds.
	 */
	REQUEST_OPEN,
	/*
	 * Fields: the game's text; the path and text of the user's file; the
	 * path and text of the controller database; the environment's lines.
	 */
	REQUEST_CONFIGURE,
	REQUEST_CLAIM, /* whether to take or give up */
	REQUEST_WATCH, /* vpad_watch bits */
	REQUEST_RELOAD,
	REQUEST_CHECK,
	/*
	 * These reply with a count and that many items, as list.c reads them.
	 */
	REQUEST_LIST_PADS,
	REQUEST_LIST_DEVICES,
	REQUEST_LIST_BINDINGS,
	/*
	 * Fields: a device's id, and an input's type, code and half (or 0).
	 * Replies with a count and an enum overlap for each binding.
	 */
	REQUEST_LIST_OVERLAPS,
	REQUEST_COUNT,
};

/* What a binding has to do with an input. */
enum overlap {
	OVERLAP_NONE,
	OVERLAP_DEVICE, /* it reads the same device, as the same kind */
	OVERLAP_INPUT,
};

enum shared_fds {
	FD_SEGMENT,
	FD_DOORBELL,
	FD_BELL, /* a socket that gets one byte when `polling` is cleared */
	FD_COUNT,
};

/* Records ------------------------------------------------------------------ */

enum {
	/*
	 * Beside the vpad_event_types: a control is at rest, of kind `state`.
	 */
	RECORD_LAYOUT = 0x3f,
	RECORD_TYPE = 0x3f,
	RECORD_FORCED = 0x40,
	RECORD_SILENT = 0x80, /* changes the state but is no event */
	INPUT_CODE_BITS = 10,
	NEUTRAL = 5, /* on a numpad */
};

struct cause {
	_Alignas(uint32_t) uint16_t device;
	uint16_t input; /* evdev's type above its code */
};

/* A control's record holds its whole state, so the newest one is the truth. */
struct record {
	int64_t time;
	uint16_t control;
	uint8_t type;
	int8_t state; /* 1, 0 or -1; a stick's numpad direction */
	struct cause cause;
	union {
		uint32_t presses; /* of a button or scratch, ever */
		float x;
		int32_t value;	    /* RAW */
		uint32_t name_size; /* the name fills the slots that follow */
	};
	float y;
};

static inline uint16_t record_input(unsigned type, unsigned code)
{
	return (uint16_t)(type << INPUT_CODE_BITS | code);
}

static inline struct vpad_event record_event(const struct record *record)
{
	struct vpad_event event = {
		.time_ns = record->time,
		.type = record->type & RECORD_TYPE,
		.forced = record->type & RECORD_FORCED,
		.device = record->cause.device,
		.input_type = record->cause.input >> INPUT_CODE_BITS,
		.input_code =
			record->cause.input & ((1 << INPUT_CODE_BITS) - 1),
	};

	event.control = event.type <= VPAD_EVENT_MOVE ? record->control : -1;
	if (event.type < VPAD_EVENT_MOVE) {
		event.value = (int)record->state;
	} else if (event.type == VPAD_EVENT_MOVE) {
		event.x = record->x;
		event.y = record->y;
		event.direction = (int)record->state;
	} else if (event.type == VPAD_EVENT_RAW) {
		event.value = record->value;
	}
	return event;
}

/* Shared memory ------------------------------------------------------------
 *
 * The daemon never waits for a client, so it may overwrite a slot that is being
 * read. It announces the write first; the reader copies first and checks after.
 * Every word is stored with release and loaded with acquire, so a reader that
 * saw any new word also sees the announcement.
 */
struct slot {
	_Atomic uint64_t words[3];
};

_Static_assert(sizeof(struct slot) == sizeof(struct record), "slot size");

static inline void slot_store(struct slot *slot, const void *bytes)
{
	uint64_t words[3];

	memcpy(words, bytes, sizeof(words));
	atomic_store_explicit(&slot->words[0], words[0], memory_order_release);
	atomic_store_explicit(&slot->words[1], words[1], memory_order_release);
	atomic_store_explicit(&slot->words[2], words[2], memory_order_release);
}

static inline void slot_load(const struct slot *slot, void *bytes)
{
	uint64_t words[3] = {
		atomic_load_explicit(&slot->words[0], memory_order_acquire),
		atomic_load_explicit(&slot->words[1], memory_order_acquire),
		atomic_load_explicit(&slot->words[2], memory_order_acquire),
	};

	memcpy(bytes, words, sizeof(words));
}

struct shared_control {
	/* One more than the newest record's position; 0 while it changes. */
	_Atomic uint64_t version;
	struct slot newest;
	_Atomic double laps; /* how far its disc has ever turned */
	_Atomic uint32_t kind;
	uint32_t unused;
	char name[NAME_SIZE]; /* fixed once control_count covers it */
};

enum {
	STATUS_CLAIMED = 1 << 0,
	STATUS_CLAIM_WANTED = 1 << 1, /* to be restored after a reconnect */
};

/* Sealed: the client can only read it. */
struct segment {
	_Atomic uint64_t head;	/* records published */
	_Atomic uint64_t begun; /* records whose writing has begun */
	_Atomic uint32_t turns; /* changes of any control's laps */
	_Atomic uint32_t status;
	_Atomic uint32_t control_count;
	uint32_t unused;
	struct slot ring[RING_SIZE];
	struct shared_control controls[MAX_CONTROLS];
};

/* The client can write it; all the daemon takes from it is whether to wake. */
struct doorbell {
	/*
	 * A robust futex word that holds the daemon's thread id, which the
	 * kernel swaps for FUTEX_OWNER_DIED. The client adds FUTEX_WAITERS.
	 */
	_Atomic uint32_t life;
	_Atomic uint32_t polling; /* the client wants a byte on FD_BELL */
};
