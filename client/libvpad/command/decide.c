/* Which move, of those that an input ends, it is a match for. */
#include "config.h"

#include "commands.h"
#include "search.h"

struct choice {
	const struct link *link;
	struct finding finding;
	int64_t wait_ns; /* until when a better link may yet be completed */
};

bool link_counts(const struct state *state, const struct link *link,
		 const struct input *input)
{
	return !(state->disabled[link->move / 64] >> link->move % 64 & 1) &&
	       (!link->place || link->follows == input->chain);
}

static uint64_t chain_open_at(const struct state *state, int64_t time_ns)
{
	return time_ns >= state->open_from_ns && time_ns <= state->open_until_ns
		       ? state->open_chain
		       : 0;
}

/*
 * An input keeps the window that it was made in, since how long it then waits
 * for the game to open another depends on the frame rate.
 */
static void note_window(struct state *state)
{
	struct history *history = &state->history;

	for (uint64_t i = state->decided; i < history->count; i++) {
		struct input *input = &history->inputs[i % HISTORY_LENGTH];

		if (input->time_ns == history->now_ns)
			input->chain = chain_open_at(state, input->time_ns);
	}
}

static void close_window(struct state *state, const struct input *link_input)
{
	if (chain_open_at(state, link_input->time_ns) == link_input->chain)
		state->open_chain = 0;
	for (uint64_t i = state->decided; i < state->history.count; i++)
		state->history.inputs[i % HISTORY_LENGTH].chain = 0;
}

void vpad_command_enable(struct vpad_commands *commands, int move, bool enabled)
{
	if (move < 0 || move >= commands->move_count)
		return;

	uint64_t *word = &commands->state.disabled[move / 64];
	uint64_t bit = UINT64_C(1) << move % 64;

	*word = enabled ? *word & ~bit : *word | bit;
}

void vpad_command_open_link(struct vpad_commands *commands,
			    const struct vpad_match *match, int64_t from_ns,
			    int64_t until_ns)
{
	struct state *state = &commands->state;

	state->open_chain = 0;
	if (!match || match->move < 0 || match->move >= commands->move_count ||
	    match->link < 0)
		return;

	int64_t index =
		(int64_t)commands->first_link[match->move] + match->link;

	if (index >= commands->link_count)
		return;
	state->open_chain = commands->links[index].chain;
	state->open_from_ns = bounded(from_ns);
	state->open_until_ns = bounded(until_ns);
}

static struct choice choose(const struct vpad_commands *commands, uint64_t end,
			    bool patient)
{
	const struct history *history = &commands->state.history;
	const struct input *input = history_at(history, end);
	const struct candidates *candidates = candidates_for(commands, input);
	struct choice choice = { .wait_ns = NEVER };

	for (int i = 0; i < candidates->count; i++) {
		const struct link *link =
			&commands->links[candidates->links[i]];

		/* A match by the old side yields only to its mirror image. */
		if (choice.link && (link->length != choice.link->length ||
				    link->priority != choice.link->priority))
			break;
		if (!link_counts(&commands->state, link, input))
			continue;

		struct finding finding = search_link(history, link, end);

		if (!finding.found && patient &&
		    finding.hope_ns > history->now_ns)
			return (struct choice){ .wait_ns = finding.hope_ns };
		if (finding.found && !(finding.old_side && choice.link)) {
			choice.link = link;
			choice.finding = finding;
			if (!finding.old_side)
				break;
		}
	}
	return choice;
}

/*
 * Only a longer move can use these inputs again, as a super does a special's.
 */
static void spend(struct history *history, const struct choice *choice,
		  uint64_t end)
{
	const struct link *link = choice->link;
	const struct input *last = history_at(history, end);
	uint32_t awaited = choice->finding.members & ~BUTTON(last->button);

	for (uint64_t i = choice->finding.first; i <= choice->finding.last;
	     i++) {
		struct input *input = &history->inputs[i % HISTORY_LENGTH];
		uint32_t button = BUTTON(input->button);
		bool used = link->kinds & KIND(input->kind);

		if (KIND(input->kind) & BUTTON_KINDS && i <= end) {
			used = used && link->buttons & button;
		} else if (KIND(input->kind) & BUTTON_KINDS) {
			used = input->kind == last->kind && awaited & button;
			awaited &= used ? ~button : UINT32_MAX;
		}
		if (used && input->spent < link->length)
			input->spent = link->length;
	}
}

int64_t decide_inputs(struct vpad_commands *commands, bool patient)
{
	struct state *state = &commands->state;
	struct history *history = &state->history;

	if (state->open_chain)
		note_window(state);
	for (; state->decided < history->count; state->decided++) {
		const struct input *input = history_at(history, state->decided);

		if (input->spent || !candidates_for(commands, input)->count)
			continue;

		struct choice choice =
			choose(commands, state->decided, patient);

		if (choice.wait_ns != NEVER)
			return choice.wait_ns;
		if (!choice.link)
			continue;
		spend(history, &choice, state->decided);
		buffer_add(commands, choice.link, input);
		if (choice.link->place)
			close_window(state, input);
	}
	return NEVER;
}
