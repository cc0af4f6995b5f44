#include "config.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/printable.h"
#include "evemu.h"

/* Past the year 2200, and far from overflow in nanoseconds. */
#define MAX_SECONDS 8000000000

struct evemu *evemu_create(const char *path, bool live, struct report *report)
{
	struct evemu *evemu = malloc(sizeof(*evemu));

	if (!evemu)
		return NULL;
	/* Most of the buffer is never needed, so leave its pages untouched. */
	memset(evemu, 0, offsetof(struct evemu, text));
	evemu->place.file = path;
	evemu->live = live;
	evemu->report = report;
	evemu->packet.events = evemu->events;
	return evemu;
}

ssize_t evemu_fill(struct evemu *evemu, int fd)
{
	evemu->end -= evemu->start;
	memmove(evemu->text, evemu->text + evemu->start, evemu->end);
	evemu->start = 0;

	ssize_t got = read(fd, evemu->text + evemu->end,
			   EVEMU_LINE_LIMIT - evemu->end);
	if (got > 0)
		evemu->end += got;
	evemu->ended = !got;
	return got;
}

static bool bad(struct evemu *evemu, const char *cause)
{
	return report_error(evemu->report, evemu->place, "%s", cause);
}

static const char *skip_spaces(const char *text)
{
	while (*text == ' ' || *text == '\t')
		text++;
	return text;
}

static bool at_end(const char *text)
{
	text = skip_spaces(text);
	return !*text || *text == '#';
}

static bool take_number(const char **cursor, int base, int64_t least,
			int64_t most, int64_t *number)
{
	char *end;

	*number = strtoll(*cursor, &end, base);
	if (end == *cursor || (*end && !strchr(" \t#", *end)))
		return false;
	*cursor = end;
	return *number >= least && *number <= most;
}

static bool take_value(const char **cursor, int32_t *value)
{
	int64_t number;
	bool valid = take_number(cursor, 10, INT32_MIN, INT32_MAX, &number);

	*value = (int32_t)number;
	return valid;
}

static bool take_hex(const char **cursor, int64_t most, uint16_t *value)
{
	int64_t number;
	bool valid = take_number(cursor, 16, 0, most, &number);

	*value = (uint16_t)number;
	return valid;
}

static bool take_time(const char **cursor, int64_t *time)
{
	const char *c = skip_spaces(*cursor);
	int64_t seconds = 0, unit = NS_PER_SECOND;

	if (!isdigit((unsigned char)*c))
		return false;
	for (; isdigit((unsigned char)*c); c++)
		if ((seconds = 10 * seconds + (*c - '0')) > MAX_SECONDS)
			return false;
	*time = seconds * NS_PER_SECOND;
	if (*c == '.')
		for (c++; isdigit((unsigned char)*c); c++)
			*time += (*c - '0') * (unit /= 10);
	*cursor = c;
	return *c == ' ' || *c == '\t';
}

static void copy_text(char out[HARDWARE_TEXT_SIZE], const char *text)
{
	snprintf(out, HARDWARE_TEXT_SIZE, "%s", skip_spaces(text));
	for (size_t end = strlen(out); end && isblank(out[end - 1] & 0xff);)
		out[--end] = '\0';
	make_printable(out);
}

static bool read_id(struct evemu *evemu, const char *text)
{
	struct input_id *id = &evemu->hardware.id;

	return (take_hex(&text, UINT16_MAX, &id->bustype) &&
		take_hex(&text, UINT16_MAX, &id->vendor) &&
		take_hex(&text, UINT16_MAX, &id->product) &&
		take_hex(&text, UINT16_MAX, &id->version) && at_end(text)) ||
	       bad(evemu,
		   "expected I: BUS VENDOR PRODUCT VERSION in hexadecimal");
}

/* A mask may go on over several lines. Bits past `size` bytes are unknown. */
static bool read_mask(struct evemu *evemu, const char *text, uint64_t *bits,
		      size_t size, size_t *offset)
{
	for (uint16_t byte; !at_end(text); ++*offset) {
		if (!take_hex(&text, UINT8_MAX, &byte))
			return bad(evemu, "expected bytes in hexadecimal");
		if (*offset < size)
			bits[*offset / 8] |= (uint64_t)byte << *offset % 8 * 8;
	}
	return true;
}

static bool read_codes(struct evemu *evemu, const char *text)
{
	struct hardware *hardware = &evemu->hardware;
	uint16_t type;

	if (!take_hex(&text, EV_MAX, &type))
		return bad(evemu, "expected B: TYPE BYTES in hexadecimal");

	size_t *offset = &evemu->mask_bytes[type];
	if (type == EV_KEY)
		return read_mask(evemu, text, hardware->keys, KEY_CNT / 8,
				 offset);
	if (type == EV_REL)
		return read_mask(evemu, text, &hardware->relative, REL_CNT / 8,
				 offset);
	return read_mask(evemu, text, &hardware->absolute,
			 type == EV_ABS ? ABS_CNT / 8 : 0, offset);
}

static bool read_axis(struct evemu *evemu, const char *text)
{
	struct input_absinfo axis = { 0 };
	uint16_t code;

	if (!take_hex(&text, ABS_MAX, &code) ||
	    !take_value(&text, &axis.minimum) ||
	    !take_value(&text, &axis.maximum) ||
	    !take_value(&text, &axis.fuzz) || !take_value(&text, &axis.flat) ||
	    (!at_end(text) && !take_value(&text, &axis.resolution)) ||
	    !at_end(text))
		return bad(evemu,
			   "expected A: CODE MIN MAX FUZZ FLAT RESOLUTION");
	evemu->hardware.axes[code] = axis;
	set_bit(&evemu->hardware.absolute, code, true);
	return true;
}

static bool read_description(struct evemu *evemu, int letter, const char *text)
{
	if (evemu->described && !evemu->live)
		return bad(
			evemu,
			"a description follows the events; a recording holds one device");
	if (evemu->described && letter == 'N') {
		evemu->hardware = (struct hardware){ 0 };
		memset(evemu->mask_bytes, 0, sizeof(evemu->mask_bytes));
	}
	evemu->described = false;
	evemu->describing = true;
	switch (letter) {
	case 'N':
		copy_text(evemu->hardware.name, text);
		return true;
	case 'I':
		return read_id(evemu, text);
	case 'P':
		return read_mask(evemu, text, &evemu->hardware.properties,
				 INPUT_PROP_CNT / 8,
				 &evemu->mask_bytes[EV_MAX]);
	case 'B':
		return read_codes(evemu, text);
	case 'A':
		return read_axis(evemu, text);
	default:
		return true; /* L and S: lights and switches */
	}
}

/* evemu has no line for these, so vpadctl record writes them as comments. */
static void read_comment(struct evemu *evemu, const char *text)
{
	if (!strncmp(text, "# phys:", strlen("# phys:")))
		copy_text(evemu->hardware.phys, text + strlen("# phys:"));
	else if (!strncmp(text, "# uniq:", strlen("# uniq:")))
		copy_text(evemu->hardware.uniq, text + strlen("# uniq:"));
}

bool evemu_finish_description(struct evemu *evemu)
{
	bool given = evemu->describing;

	evemu->describing = false;
	evemu->described = given;
	evemu->hardware.kinds = hardware_kinds(&evemu->hardware);
	evemu->state = (struct input_state){ 0 };
	evemu->event_count = 0;
	if (!evemu->place.line)
		evemu->place.line = 1;
	return given ||
	       bad(evemu,
		   "no device is described: an evemu recording starts with N:, I: and B: lines");
}

static bool is_declared(struct evemu *evemu, const struct input_event *event)
{
	if (hardware_has(&evemu->hardware, event->type, event->code))
		return true;
	if (!evemu->warned)
		report_warning(
			evemu->report, evemu->place,
			"the device does not declare this code; such events are dropped, as the kernel drops them");
	evemu->warned = true;
	return false;
}

/* The kernel sends only changes. */
static bool is_news(const struct evemu *evemu, const struct input_event *event)
{
	const struct input_state *state = &evemu->state;

	if (event->type == EV_REL)
		return event->value;
	if (event->type == EV_KEY)
		return event->value != KEY_VALUE_REPEAT &&
		       has_bit(state->keys, event->code) != !!event->value;

	const struct input_absinfo *axis = &evemu->hardware.axes[event->code];
	return event->value != state->axes[event->code] ||
	       (!has_bit(&state->known, event->code) &&
		(!axis->minimum || !axis->maximum));
}

static enum evemu_item end_packet(struct evemu *evemu)
{
	evemu->packet.count = evemu->event_count;
	evemu->event_count = 0;
	return evemu->packet.count ? EVEMU_PACKET : EVEMU_HUNGRY;
}

static enum evemu_item take_event(struct evemu *evemu, struct input_event event)
{
	if (event.type == EV_SYN && event.code == SYN_DROPPED)
		return EVEMU_GAP;
	if (event.type == EV_SYN && event.code == SYN_REPORT)
		return end_packet(evemu);
	if ((event.type != EV_KEY && event.type != EV_REL &&
	     event.type != EV_ABS) ||
	    !is_declared(evemu, &event) || !is_news(evemu, &event))
		return EVEMU_HUNGRY;
	if (event.type == EV_KEY)
		event.value = !!event.value;
	input_state_apply(&evemu->state, &event);
	evemu->events[evemu->event_count++] = event;
	return evemu->event_count == EVEMU_PACKET_LIMIT ? end_packet(evemu)
							: EVEMU_HUNGRY;
}

static enum evemu_item read_event(struct evemu *evemu, const char *text)
{
	struct input_event event = { 0 };
	int64_t time;

	if (!take_time(&text, &time) || !take_hex(&text, EV_MAX, &event.type) ||
	    !take_hex(&text, KEY_MAX, &event.code) ||
	    !take_value(&text, &event.value) || !at_end(text)) {
		bad(evemu,
		    "expected E: SECONDS TYPE CODE VALUE, with a type up to 1f and a code up to 2ff in hexadecimal");
		return EVEMU_BAD;
	}
	if (time < evemu->packet.time && !evemu->live) {
		bad(evemu, "this event is earlier than the one before it");
		return EVEMU_BAD;
	}
	evemu->packet.time = time;
	return take_event(evemu, event);
}

/* EVEMU_HUNGRY if the line completes nothing. */
static enum evemu_item read_line(struct evemu *evemu, char *line)
{
	const char *text = line;

	if (!strncmp(text, "\ufeff", strlen("\ufeff")))
		text += strlen("\ufeff");
	text = skip_spaces(text);
	if (at_end(text)) {
		read_comment(evemu, text);
		return EVEMU_HUNGRY;
	}

	int letter = text[1] == ':' ? toupper((unsigned char)*text) : '?';
	if (letter == 'E' && evemu->described)
		return read_event(evemu, text + 2);
	if (letter == 'E') {
		if (!evemu_finish_description(evemu))
			return EVEMU_BAD;
		evemu->held = line;
		return EVEMU_DESCRIBED;
	}
	if (!strchr("NIPBALS", letter)) {
		bad(evemu,
		    "not a line of an evemu recording, which starts with N:, I:, P:, B:, A: or E:");
		return EVEMU_BAD;
	}
	return read_description(evemu, letter, text + 2) ? EVEMU_HUNGRY
							 : EVEMU_BAD;
}

static enum evemu_item at_end_of_text(struct evemu *evemu)
{
	if (evemu->described || (evemu->live && !evemu->describing))
		return EVEMU_END;
	return evemu_finish_description(evemu) ? EVEMU_DESCRIBED : EVEMU_BAD;
}

/* Lines end in LF, CRLF or CR. Sets *line to NULL if none is whole yet. */
static bool cut_line(struct evemu *evemu, char **line)
{
	char *start = evemu->text + evemu->start,
	     *end = evemu->text + evemu->end;

	*line = NULL;
	*end = '\0';

	char *stop = start + strcspn(start, "\r\n");
	bool whole = stop < end && (*stop != '\r' || stop + 1 < end);
	if (!whole && !evemu->ended && end - start < EVEMU_LINE_LIMIT)
		return true;
	evemu->place.line++;
	evemu->start = stop - evemu->text + (stop < end) +
		       (stop[0] == '\r' && stop[1] == '\n');
	if (!whole && !evemu->ended)
		return bad(evemu, "a line is longer than the limit of 64 KiB");
	if (stop < end && !*stop)
		return bad(
			evemu,
			"a NUL byte: this is UTF-16 or not text; save it as UTF-8");
	*stop = '\0';
	*line = start;
	return true;
}

enum evemu_item evemu_next(struct evemu *evemu)
{
	for (;;) {
		char *line = evemu->held;

		evemu->held = NULL;
		if (!line && evemu->start == evemu->end)
			return evemu->ended ? at_end_of_text(evemu)
					    : EVEMU_HUNGRY;
		if (!line && !cut_line(evemu, &line))
			return EVEMU_BAD;
		if (!line)
			return EVEMU_HUNGRY;

		enum evemu_item item = read_line(evemu, line);
		if (item == EVEMU_PACKET)
			evemu->packet.followed =
				evemu->live && evemu->start < evemu->end;
		if (item != EVEMU_HUNGRY)
			return item;
	}
}

enum evemu_item evemu_read(struct evemu *evemu, int fd)
{
	enum evemu_item item;

	while ((item = evemu_next(evemu)) == EVEMU_HUNGRY) {
		if (evemu_fill(evemu, fd) < 0 && errno != EINTR) {
			bad(evemu, strerror(errno));
			return EVEMU_BAD;
		}
	}
	return item;
}

bool evemu_open(const char *path, struct report *report, struct evemu **evemu,
		int *fd)
{
	*evemu = NULL;
	*fd = open(path, O_RDONLY | O_CLOEXEC);
	if (*fd < 0 || !(*evemu = evemu_create(path, false, report)))
		return report_error(report, (struct place){ path, 0 }, "%s",
				    strerror(errno));
	return evemu_read(*evemu, *fd) == EVEMU_DESCRIBED;
}
