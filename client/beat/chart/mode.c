#include "config.h"

#include "beat/chart/mode.h"

/* clang-format off */
#define LEFT_FIVE { 0x11, 1 }, { 0x12, 2 }, { 0x13, 3 }, { 0x14, 4 }, { 0x15, 5 }
#define LEFT_SEVEN LEFT_FIVE, { 0x18, 6 }, { 0x19, 7 }
#define RIGHT_FIVE { 0x21, 8 }, { 0x22, 9 }, { 0x23, 10 }, { 0x24, 11 }, { 0x25, 12 }
#define RIGHT_SEVEN RIGHT_FIVE, { 0x28, 13 }, { 0x29, 14 }

const struct mode modes[MODE_COUNT] = {
	{ MODE_5K, "5K", "beat", 6, 1, { { 0x16, 0 }, LEFT_FIVE } },
	{ MODE_7K, "7K", "beat", 8, 1, { { 0x16, 0 }, LEFT_SEVEN } },
	{ MODE_9K, "9K", "popn", 9, 1,
	  { LEFT_FIVE, { 0x22, 6 }, { 0x23, 7 }, { 0x24, 8 }, { 0x25, 9 } } },
	{ MODE_10K, "10K", "beat", 12, 2,
	  { { 0x16, 0 }, LEFT_FIVE, RIGHT_FIVE, { 0x26, 0 } } },
	{ MODE_14K, "14K", "beat", 16, 2,
	  { { 0x16, 0 }, LEFT_SEVEN, RIGHT_SEVEN, { 0x26, 0 } } },
};
/* clang-format on */

int mode_side(const struct mode *mode, int lane)
{
	return lane * mode->sides / mode->lane_count;
}

bool mode_is_upper(const struct mode *mode, int lane)
{
	int key = mode->lanes[lane].key;

	if (mode->id != MODE_9K && key > KEYS_PER_SIDE)
		key -= KEYS_PER_SIDE;
	return key && key % 2 == 0;
}
