/* From the text of a move to its links. */
#pragma once

#include "common/macros.h"
#include "move.h"

#define MAX_NOTATION 4096
#define MAX_NAMES 128
#define MAX_NAME 31
#define FLICK_WORD "flick"
#define FRAME_NS (16667 * NS_PER_US) /* rounded up */
#define UNSET (-1)

struct names {
	int count;
	struct name {
		char text[MAX_NAME + 1];
		uint32_t buttons;
	} all[MAX_NAMES];
};

/* Times are in nanoseconds. */
struct options {
	int64_t step, sequence, dash, turn, grace, chord, early, total, buffer;
	int64_t charge, hold;
	int64_t priority;
	int64_t strict, negative, kara;
};

struct scanner {
	const char *text;
	int at;
};

/* Skips white space, and returns the character after it. */
char scan_peek(struct scanner *scanner);
bool scan_accept(struct scanner *scanner, char wanted);

/* The number of letters at the start of a text. */
int count_letters(const char *text);

/* Like all that follow, these return 0 or -EINVAL. */
int scan_word(struct scanner *scanner, char word[MAX_NAME + 1]);
int scan_number(struct scanner *scanner, int least, int most, int64_t *number);

/* Frames round down for a `least` time, and up for a window. */
int scan_time(struct scanner *scanner, bool least, int64_t *time_ns);

int scan_expect(struct scanner *scanner, char wanted);
int scan_unexpected(struct scanner *scanner, const char *wanted);
int fail_at(int offset, const char *format, ...) PRINTF_LIKE(2, 3);

extern const char default_options[];

/* Reads to the end of the text. */
int options_read(struct scanner *scanner, struct options *options);

/* Reads the steps of one link as written, up to ">", ";" or the end. */
int notation_read(struct scanner *scanner, const struct names *names,
		  const struct options *options, struct link *link);

/* Turns them into the steps that players mean by them. */
int shape_link(struct link *link, const struct options *options);

static inline int too_many_steps(int offset)
{
	return fail_at(offset, "a move has at most %d steps", MAX_STEPS);
}
