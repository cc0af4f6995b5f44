/* Reads evemu text into a description and packets, as the kernel would give. */
#pragma once

#include <sys/types.h>

#include "config/report.h"
#include "map/packet.h"

enum {
	EVEMU_LINE_LIMIT = 65536,
	EVEMU_PACKET_LIMIT = 256,
};

enum evemu_item {
	EVEMU_HUNGRY,	 /* call evemu_fill() */
	EVEMU_DESCRIBED, /* `hardware` is complete, and events follow */
	EVEMU_PACKET,
	EVEMU_GAP, /* a SYN_DROPPED, at packet.time */
	EVEMU_BAD, /* a line was reported and skipped */
	EVEMU_END,
};

struct evemu {
	struct hardware hardware;
	struct packet packet;
	struct place place;

	struct report *report;
	bool live;	 /* times are ignored, and a description may grow */
	bool describing; /* has read description that it has not yet offered */
	bool described;
	bool ended, warned;
	size_t mask_bytes[EV_CNT];
	struct input_state state;
	struct input_event events[EVEMU_PACKET_LIMIT];
	size_t event_count;
	char *held; /* the line that ended the description */
	size_t start, end;
	char text[EVEMU_LINE_LIMIT + 1];
};

/* `path` and `report` are kept. Free it with free(). */
struct evemu *evemu_create(const char *path, bool live, struct report *report);

/*
 * Opens a file and reads its description. False after reporting. Either way the
 * caller frees *evemu, and closes *fd unless it is -1.
 */
bool evemu_open(const char *path, struct report *report, struct evemu **evemu,
		int *fd);

/* Reads once, and returns as read() does. */
ssize_t evemu_fill(struct evemu *evemu, int fd);

enum evemu_item evemu_next(struct evemu *evemu);

/* The same, for a descriptor that may block. Never EVEMU_HUNGRY. */
enum evemu_item evemu_read(struct evemu *evemu, int fd);

/*
 * Takes the description as complete. False, after reporting, if it is no use.
 */
bool evemu_finish_description(struct evemu *evemu);
