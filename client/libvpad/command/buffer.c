/* Matches that wait until the character can act. */
#include "config.h"

#include <math.h>
#include <string.h>

#include "commands.h"

static void drop_oldest(struct state *state)
{
	memmove(state->buffer, state->buffer + 1,
		--state->buffered_count * sizeof(*state->buffer));
}

static int64_t later(int64_t a, int64_t b)
{
	return a > b ? a : b;
}

void buffer_add(struct vpad_commands *commands, const struct link *link,
		const struct input *input)
{
	struct state *state = &commands->state;

	if (state->buffered_count == BUFFER_LENGTH)
		drop_oldest(state);
	state->buffer[state->buffered_count++] = (struct buffered){
		.time_ns = input->time_ns - input->late_ns,
		.expires_ns = later(state->history.now_ns, state->resume_ns) +
			      link->buffer_ns,
		.link = link - commands->links,
		.x = input->x,
		.y = input->y,
		.control = KIND(input->kind) & BUTTON_KINDS
				   ? commands->control_of[input->button]
				   : commands->stick,
	};
}

void buffer_expire(struct state *state, int64_t now_ns)
{
	uint64_t kept = 0;

	for (uint64_t i = 0; i < state->buffered_count; i++) {
		struct buffered match = state->buffer[i];

		if (match.offered && now_ns > match.expires_ns)
			continue;
		match.offered = true;
		state->buffer[kept++] = match;
	}
	state->buffered_count = kept;
}

bool vpad_command_take(struct vpad_commands *commands, struct vpad_match *match)
{
	struct state *state = &commands->state;

	if (!state->buffered_count)
		return false;

	const struct buffered *oldest = state->buffer;
	const struct link *link = &commands->links[oldest->link];

	*match = (struct vpad_match){
		.time_ns = oldest->time_ns,
		.move = link->move,
		.link = link->place,
		.complete = link->last,
		.control = oldest->control,
		.angle = atan2f(oldest->y, oldest->x),
	};
	drop_oldest(state);
	return true;
}

static void postpone(int64_t *time_ns, int64_t from_ns, int64_t until_ns)
{
	if (*time_ns >= from_ns)
		*time_ns = bounded(*time_ns + (until_ns - from_ns));
}

void vpad_command_pause(struct vpad_commands *commands, int64_t from_ns,
			int64_t until_ns)
{
	struct state *state = &commands->state;

	from_ns = later(bounded(from_ns), state->resume_ns);
	until_ns = bounded(until_ns);
	if (until_ns <= from_ns)
		return;
	state->resume_ns = until_ns;
	for (uint64_t i = 0; i < state->buffered_count; i++)
		postpone(&state->buffer[i].expires_ns, from_ns, until_ns);
	if (state->open_from_ns > from_ns)
		postpone(&state->open_from_ns, from_ns, until_ns);
	postpone(&state->open_until_ns, from_ns, until_ns);
}
