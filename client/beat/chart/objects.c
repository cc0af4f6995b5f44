/* The data of #mmmCC lines, as objects in playing order. */
#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/chart/source.h"

#define RADIX_BITS 10
#define RADIX (1 << RADIX_BITS)
#define OBJECT_BITS 62

static int digit_value(char c, int base)
{
	if (c >= '0' && c <= '9')
		return c - '0';
	if (c >= 'A' && c <= 'Z')
		return c - 'A' + 10;
	if (c >= 'a' && c <= 'z')
		return c - 'a' + (base == 62 ? 36 : 10);
	return -1;
}

static int read_pair(const char *text, int base)
{
	int high = digit_value(text[0], base);
	int low = high < 0 ? -1 : digit_value(text[1], base);

	return low < 0 || high >= base || low >= base ? -1 : high * base + low;
}

int read_id(const struct source *source, const char *text)
{
	return read_pair(text, source->base == 62 ? 62 : 36);
}

/* 0 for pictures and all else that does not bear on play. */
static unsigned read_channel(const char *name)
{
	if (strncasecmp(name, "SC", 2) == 0)
		return CHANNEL_SCROLL;

	int number = read_pair(name, 16), group = number / 16;
	if (number == 0x01)
		return CHANNEL_BACKGROUND;
	if (number == 0x03)
		return CHANNEL_HEX_BPM;
	if (number == 0x08 || number == 0x09)
		return number == 0x08 ? CHANNEL_BPM : CHANNEL_STOP;
	if (number % 16 < 1 || number % 16 > 9)
		return 0;
	return (group >= 1 && group <= 6) || group == 0xd || group == 0xe
		       ? number
		       : 0;
}

static int base_of(const struct source *source, unsigned channel)
{
	if (channel == CHANNEL_HEX_BPM)
		return 16;
	/* A mine's digits are an amount, not an id. */
	if (channel >= CHANNEL_MINE && channel < CHANNEL_HEX_BPM)
		return 36;
	return source->base == 62 ? 62 : 36;
}

/* Drops spaces and a trailing comment, and returns the length. */
static size_t compact(char *data)
{
	size_t length = strcspn(data, " \t;/");

	for (const char *c = data + length; *c && *c != ';' && *c != '/'; c++)
		if (*c != ' ' && *c != '\t')
			data[length++] = *c;
	return length;
}

static void add_object(struct source *source, unsigned measure, uint64_t slot,
		       uint64_t slots, unsigned channel, unsigned id)
{
	uint64_t place = ((uint64_t)measure << FRACTION_BITS) +
			 (slot << FRACTION_BITS) / slots;

	APPEND(source->objects, source->object_count,
	       (place << CHANNEL_BITS | channel) << ID_BITS | id);
}

bool read_objects(struct source *source, unsigned measure, const char *channel,
		  char *data)
{
	unsigned code = read_channel(channel);
	size_t slots = code ? compact(data) / 2 : 0;
	size_t before = source->object_count;
	int base = base_of(source, code);
	bool slotted = source->long_type == 2 && code > CHANNEL_LONG &&
		       code < CHANNEL_SLOT_END;

	for (size_t slot = 0; slot < slots; slot++, data += 2) {
		if (data[0] == '0' && data[1] == '0')
			continue;

		int id = read_pair(data, base);
		if (id < 0) {
			warn_of_line(source, "an object has a wrong digit");
			continue;
		}
		add_object(source, measure, slot, slots, code, id);
		if (slotted)
			add_object(source, measure, slot + 1, slots,
				   code - CHANNEL_LONG + CHANNEL_SLOT_END, id);
		if (source->object_count > CHART_MAX_OBJECTS)
			return false;
	}
	if (code > CHANNEL_PLAIN && code < CHANNEL_HEX_BPM &&
	    source->object_count > before)
		source->used_channels |= UINT64_C(1) << plain_channel(code);
	return true;
}

/* A radix sort: linear, and stable, so that the later of two lines wins. */
void sort_objects(struct source *source)
{
	size_t count = source->object_count;
	uint64_t *from = source->objects;
	uint64_t *to = reallocate(NULL, count, sizeof(*to));

	for (int shift = ID_BITS; shift < OBJECT_BITS; shift += RADIX_BITS) {
		uint32_t starts[RADIX + 1] = { 0 };
		uint64_t *sorted = to;

		for (size_t i = 0; i < count; i++)
			starts[(from[i] >> shift) % RADIX + 1]++;
		for (size_t digit = 1; digit < RADIX; digit++)
			starts[digit] += starts[digit - 1];
		for (size_t i = 0; i < count; i++)
			to[starts[(from[i] >> shift) % RADIX]++] = from[i];
		to = from;
		from = sorted;
	}
	source->objects = from;
	free(to);
}
