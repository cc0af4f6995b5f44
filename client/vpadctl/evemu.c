#include "config.h"

#include <inttypes.h>
#include <limits.h>
#include <linux/input-event-codes.h>

#include "common/macros.h"
#include "evemu.h"

enum {
	BYTES_PER_LINE = 8,
	BITS_PER_LINE = BYTES_PER_LINE * CHAR_BIT,
};

static void write_bits(FILE *out, uint64_t bits)
{
	for (int i = 0; i < BYTES_PER_LINE; i++)
		fprintf(out, " %02x", (unsigned)(bits >> i * CHAR_BIT & 0xff));
	fputc('\n', out);
}

static void write_codes(FILE *out, const struct vpad_device *device,
			unsigned type, unsigned count)
{
	uint64_t words[KEY_CNT / BITS_PER_LINE] = { 0 };

	for (int i = 0; i < device->input_count; i++) {
		unsigned code = device->inputs[i].code;

		if (device->inputs[i].type == type)
			words[code / BITS_PER_LINE] |= UINT64_C(1)
						       << code % BITS_PER_LINE;
	}
	for (unsigned i = 0; i * BITS_PER_LINE < count; i++) {
		fprintf(out, "B: %02x", type);
		write_bits(out, words[i]);
	}
}

void evemu_describe(FILE *out, const struct vpad_device *device)
{
	uint64_t types = 1 << EV_SYN;

	fputs("# EVEMU 1.3\n# Recorded by vpadctl " VERSION "\n", out);
	fprintf(out, "# phys: %s\n# uniq: %s\nN: %s\n", device->phys,
		device->uniq, *device->name ? device->name : "unnamed");
	fprintf(out, "I: %04x %04x %04x %04x\nP:", device->bus, device->vendor,
		device->product, device->version);
	write_bits(out, device->properties);
	for (int i = 0; i < device->input_count; i++)
		types |= 1U << device->inputs[i].type;
	fputs("B: 00", out);
	write_bits(out, types);
	write_codes(out, device, EV_KEY, KEY_CNT);
	write_codes(out, device, EV_REL, REL_CNT);
	write_codes(out, device, EV_ABS, ABS_CNT);
	for (const struct vpad_input *axis = device->inputs;
	     axis < device->inputs + device->input_count; axis++)
		if (axis->type == EV_ABS)
			fprintf(out, "A: %02x %d %d %d %d %d\n", axis->code,
				axis->minimum, axis->maximum, axis->fuzz,
				axis->flat, axis->resolution);
}

void evemu_write_event(FILE *out, int64_t time_ns, unsigned type, unsigned code,
		       int value)
{
	fprintf(out, "E: %" PRId64 ".%06" PRId64 " %04x %04x %04d\n",
		time_ns / NS_PER_SECOND, time_ns % NS_PER_SECOND / NS_PER_US,
		type, code, value);
}
