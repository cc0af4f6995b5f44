/* The matcher: what set-up builds, and the state that play changes. */
#pragma once

#include "common/macros.h"
#include "notation.h"
#include "vpad.h"

#define MAX_MOVES 4096
#define MAX_LINKS 64 /* of one chain */
#define BUFFER_LENGTH 64

struct buffered {
	int64_t time_ns, expires_ns;
	uint32_t link;
	int16_t x, y;
	int32_t control;
	uint32_t offered; /* a frame has had the chance to take it */
};

/* Plain bytes with no pointers or padding, to be copied for rollback. */
struct state {
	uint64_t fingerprint; /* of the moves */
	int64_t due_ns;	      /* nothing happens before this but by an event */
	int64_t timed_ns;     /* holds that ripened up to here are logged */
	int64_t resume_ns;    /* the end of hit-stop */
	uint64_t decided;     /* the inputs before this have had their match */
	uint64_t open_chain;
	int64_t open_from_ns, open_until_ns;
	uint64_t buffered_count;
	struct buffered buffer[BUFFER_LENGTH];
	uint64_t disabled[MAX_MOVES / 64];
	struct history history;
};

/* The links that one sort of input can end, best first. */
struct candidates {
	uint32_t *links;
	int count;
};

#define CANDIDATE_LISTS (2 * MAX_BUTTONS + INPUT_KINDS)

struct vpad_commands {
	struct state state;
	struct candidates candidates[CANDIDATE_LISTS];
	struct link *links;
	int link_count;
	int move_count;
	uint32_t first_link[MAX_MOVES];

	int stick, second_stick;
	int button_count;
	int control_of[MAX_BUTTONS];
	uint8_t button_of[MAX_CONTROLS]; /* plus 1, or 0 */
	struct names names;
	struct options defaults;
};

static inline int candidate_list(enum input_kind kind, int button)
{
	return kind <= INPUT_RELEASE ? (int)kind * MAX_BUTTONS + button
				     : 2 * MAX_BUTTONS + (int)kind;
}

static inline const struct candidates *
candidates_for(const struct vpad_commands *commands, const struct input *input)
{
	return &commands->candidates[candidate_list(input->kind,
						    input->button)];
}

static inline int64_t bounded(int64_t time_ns)
{
	if (time_ns > TIME_LIMIT)
		return TIME_LIMIT;
	return time_ns < -TIME_LIMIT ? -TIME_LIMIT : time_ns;
}

/* Whether the link is enabled and, if it follows another, its window open. */
bool link_counts(const struct state *state, const struct link *link,
		 const struct input *input);

/*
 * Gives each undecided input its match, if any. A patient call stops at one
 * that later input could make part of a better move, and returns how long that
 * may take; otherwise it returns NEVER.
 */
int64_t decide_inputs(struct vpad_commands *commands, bool patient);

void buffer_add(struct vpad_commands *commands, const struct link *link,
		const struct input *input);
void buffer_expire(struct state *state, int64_t now_ns);
