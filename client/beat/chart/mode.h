/* The key modes: which lanes there are, left to right, and what feeds them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MAX_LANES 16
#define KEYS_PER_SIDE 7

enum mode_id {
	MODE_5K,
	MODE_7K,
	MODE_9K,
	MODE_10K,
	MODE_14K,
	MODE_COUNT,
};

struct lane {
	uint8_t channel; /* 0x11 for channel 11 */
	uint8_t key;	 /* N of the pad's keyN; 0 for a turntable */
};

struct mode {
	enum mode_id id;
	const char *name;
	const char *pad;
	int lane_count;
	int sides;
	struct lane lanes[MAX_LANES];
};

extern const struct mode modes[MODE_COUNT];

/* 0, or 1 for the right half of double play. */
int mode_side(const struct mode *mode, int lane);

/* Whether the lane's key is in the upper row, as the black ones are. */
bool mode_is_upper(const struct mode *mode, int lane);
