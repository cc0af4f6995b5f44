/*
 * The kernel passes on only changes, so reports come at whole multiples of the
 * polling period. The period is what the intervals are multiples of, and jitter
 * is how far they miss.
 */
#include "config.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/macros.h"
#include "meter.h"

/* No finger lets go and presses again so fast. */
#define CHATTER (10 * NS_PER_MS)
/* A longer wait says more of the hand than of the device. */
#define LONGEST_INTERVAL (35 * NS_PER_MS)

enum {
	ENOUGH_INTERVALS = 16,
};

static void switch_key(struct meter *meter, unsigned code, bool down,
		       int64_t time)
{
	if (meter->down[code] == down)
		return;
	meter->down[code] = down;
	meter->held += down ? 1 : -1;
	meter->most_held = MAX(meter->most_held, meter->held);
	if (!down) {
		meter->released[code] = time;
	} else if (meter->released[code] &&
		   time - meter->released[code] < CHATTER) {
		meter->chatter++;
		meter->chatter_code = code;
	}
}

void meter_feed(struct meter *meter, const struct vpad_event *event)
{
	int64_t interval = event->time_ns - meter->last_packet;
	unsigned code = event->input_code;

	if (event->input_type == EV_KEY && code < METER_KEYS)
		switch_key(meter, code, event->value, event->time_ns);
	if (event->input_type == EV_ABS && code < METER_AXES)
		meter->axes[code] = event->value;
	if (event->input_type != EV_SYN)
		return;
	if (interval > 0 && interval <= LONGEST_INTERVAL)
		meter->intervals[meter->interval_count++ % METER_INTERVALS] =
			interval;
	meter->last_packet = event->time_ns;
}

void meter_let_go(struct meter *meter)
{
	memset(meter->down, 0, sizeof(meter->down));
	meter->held = 0;
}

static int by_length(const void *a, const void *b)
{
	int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;

	return (first > second) - (first < second);
}

bool meter_rate(const struct meter *meter, double *period_ns, double *jitter_ns)
{
	int64_t sorted[METER_INTERVALS];
	unsigned count = MIN(meter->interval_count, METER_INTERVALS);
	double squares = 0;

	if (count < ENOUGH_INTERVALS)
		return false;
	memcpy(sorted, meter->intervals, count * sizeof(*sorted));
	qsort(sorted, count, sizeof(*sorted), by_length);

	/* The very shortest may be a late report and the next one together. */
	int64_t short_one = sorted[count / 6];
	double period = (double)short_one;
	for (int longest = 1; longest <= 4; longest++) {
		double time = 0, polls = 0;

		for (unsigned i = 0;
		     i < count && (double)sorted[i] < (longest + 0.5) * period;
		     i++) {
			time += (double)sorted[i];
			polls += fmax(round((double)sorted[i] / period), 1);
		}
		period = time / polls;
	}
	for (unsigned i = 0; i < count; i++)
		squares += pow(remainder((double)sorted[i], period), 2);
	*period_ns = period;
	*jitter_ns = sqrt(squares / count);
	return true;
}
