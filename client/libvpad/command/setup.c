#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "commands.h"
#include "failure.h"

#define HASH_START UINT64_C(0xcbf29ce484222325)

static int out_of_memory(void)
{
	return fail(ENOMEM, "there is no memory for the moves");
}

int vpad_command_new(struct vpad_commands **commands)
{
	struct vpad_commands *made = *commands = calloc(1, sizeof(*made));

	if (!made)
		return out_of_memory();
	made->stick = made->second_stick = -1;
	made->defaults.total = UNSET;
	made->state.due_ns = NEVER;
	made->state.timed_ns = made->state.resume_ns = -TIME_LIMIT;
	history_init(&made->state.history);
	return vpad_command_defaults(made, default_options);
}

static void drop_links(struct vpad_commands *commands, int kept)
{
	while (commands->link_count > kept)
		free(commands->links[--commands->link_count].steps);
}

void vpad_command_free(struct vpad_commands *commands)
{
	if (!commands)
		return;
	drop_links(commands, 0);
	for (int i = 0; i < CANDIDATE_LISTS; i++)
		free(commands->candidates[i].links);
	free(commands->links);
	free(commands);
}

static bool is_control(int control)
{
	return control >= 0 && control < MAX_CONTROLS;
}

int vpad_command_sticks(struct vpad_commands *commands, int first, int second)
{
	if (!is_control(first) || (second != -1 && !is_control(second)))
		return fail(EINVAL, "a stick must be a control's index, not %d",
			    is_control(first) ? second : first);
	if (first == second)
		return fail(EINVAL, "twin sticks must be two controls");
	commands->stick = first;
	commands->second_stick = second;
	return 0;
}

int vpad_command_button(struct vpad_commands *commands, const char *name,
			int control)
{
	struct names *names = &commands->names;
	int length = count_letters(name), index = 0;

	if (!length || length > MAX_NAME || name[length] ||
	    !strcasecmp(name, FLICK_WORD))
		return fail(
			EINVAL,
			"a button's name is 1 to %d letters, and not \"%s\"; digits are directions",
			MAX_NAME, FLICK_WORD);
	if (!is_control(control))
		return fail(EINVAL,
			    "button %s must be a control's index, not %d", name,
			    control);
	while (index < names->count &&
	       strcasecmp(names->all[index].text, name) != 0)
		index++;
	if (index == MAX_NAMES || (!commands->button_of[control] &&
				   commands->button_count == MAX_BUTTONS))
		return fail(E2BIG,
			    "moves can use at most %d buttons and %d names",
			    MAX_BUTTONS, MAX_NAMES);
	if (!commands->button_of[control]) {
		commands->control_of[commands->button_count++] = control;
		commands->button_of[control] = commands->button_count;
	}
	if (index == names->count)
		memcpy(names->all[names->count++].text, name, length + 1);
	names->all[index].buttons |= BUTTON(commands->button_of[control] - 1);
	return 0;
}

static int check_length(const char *text)
{
	if (strnlen(text, MAX_NOTATION + 1) <= MAX_NOTATION)
		return 0;
	return fail_at(MAX_NOTATION, "the text is longer than %d bytes",
		       MAX_NOTATION);
}

int vpad_command_defaults(struct vpad_commands *commands, const char *options)
{
	struct options changed = commands->defaults;
	int error = check_length(options);

	if (!error)
		error = options_read(&(struct scanner){ options, 0 }, &changed);
	if (!error)
		commands->defaults = changed;
	return error;
}

static uint64_t hash(uint64_t sum, uint64_t value)
{
	sum = (sum ^ value) * UINT64_C(0x9e3779b97f4a7c15);
	return sum ^ sum >> 29;
}

/* Chains branch where their inputs differ, whatever their options. */
static void summarise(struct link *link)
{
	link->chain = hash(HASH_START, link->follows);
	for (const struct step *step = link->steps; step <= last_step(link);
	     step++) {
		unsigned kind = __builtin_ctz(step->kinds);
		const uint64_t parts[] = { kind,	  step->directions,
					   step->seconds, step->buttons,
					   step->holding, step->member_count,
					   step->notches, step->axes };

		for (size_t i = 0; i < ARRAY_LENGTH(parts); i++)
			link->chain = hash(link->chain, parts[i]);
		link->breadth += __builtin_popcount(step->directions) +
				 __builtin_popcount(step->seconds) +
				 __builtin_popcount(step->buttons);
		link->kinds |= step->kinds;
		link->buttons |= step->buttons;
	}
	if (link->kinds & (KIND(INPUT_ENTER) | KIND(INPUT_LEAVE)))
		link->kinds |= KIND(INPUT_ENTER) | KIND(INPUT_LEAVE);
}

static int check_sticks(const struct vpad_commands *commands,
			const struct link *link)
{
	for (const struct step *step = link->steps; step <= last_step(link);
	     step++)
		if ((step->seconds && commands->second_stick < 0) ||
		    ((step->directions || !step->buttons) &&
		     commands->stick < 0))
			return fail_at(
				step->offset,
				"the step needs a stick that vpad_command_sticks() has not set");
	return 0;
}

/* Makes room for one more item, doubling at each power of two. */
static void *grow(void *items, int count, size_t size)
{
	if (count & (count - 1))
		return items;
	return reallocarray(items, count ? 2 * count : 1, size);
}

static int keep_link(struct vpad_commands *commands, struct link link)
{
	size_t size = link.step_count * sizeof(*link.steps);
	struct link *links =
		grow(commands->links, commands->link_count, sizeof(*links));

	if (!links)
		return out_of_memory();
	commands->links = links;

	struct step *steps = malloc(size);

	if (!steps)
		return out_of_memory();
	link.steps = memcpy(steps, link.steps, size);
	links[commands->link_count++] = link;
	return 0;
}

static int read_link(struct vpad_commands *commands, struct scanner *scanner,
		     const struct options *options, int place)
{
	struct step steps[MAX_STEPS];
	struct link link = {
		.steps = steps,
		.move = commands->move_count,
		.place = place,
	};

	if (place == MAX_LINKS)
		return fail_at(scanner->at, "a chain has at most %d links",
			       MAX_LINKS);

	int error = notation_read(scanner, &commands->names, options, &link);

	if (!error)
		error = shape_link(&link, options);
	if (!error)
		error = check_sticks(commands, &link);
	if (error)
		return error;
	link.last = scan_peek(scanner) != '>';
	if (place)
		link.follows = commands->links[commands->link_count - 1].chain;
	summarise(&link);
	return keep_link(commands, link);
}

static int read_move(struct vpad_commands *commands, const char *notation)
{
	struct options options = commands->defaults;
	struct scanner scanner = { notation, strcspn(notation, ";") };
	int error = options_read(&scanner, &options), place = 0;

	scanner.at = 0;
	while (!error && (!place || scan_accept(&scanner, '>')))
		error = read_link(commands, &scanner, &options, place++);
	return error;
}

static bool outranks(const struct link *a, const struct link *b)
{
	const int differences[] = {
		a->priority - b->priority,
		a->length - b->length,
		last_step(a)->member_count - last_step(b)->member_count,
		a->place - b->place,
		b->breadth - a->breadth,
		a->last - b->last,
	};

	for (size_t i = 0; i < ARRAY_LENGTH(differences); i++)
		if (differences[i])
			return differences[i] > 0;
	return false;
}

static bool belongs(const struct link *link, int list)
{
	const struct step *step = last_step(link);

	if (list < 2 * MAX_BUTTONS)
		return step->kinds & KIND(list / MAX_BUTTONS) &&
		       step->buttons & BUTTON(list % MAX_BUTTONS);
	return step->kinds & ~KIND(INPUT_PRESS) & ~KIND(INPUT_RELEASE) &
	       KIND(list - 2 * MAX_BUTTONS);
}

/* Apart from the insertion, so that a failure leaves no half of a move. */
static int reserve_candidates(struct vpad_commands *commands, int first)
{
	for (int i = 0; i < CANDIDATE_LISTS; i++) {
		struct candidates *list = &commands->candidates[i];
		int count = list->count;

		for (int k = first; k < commands->link_count; k++) {
			if (!belongs(&commands->links[k], i))
				continue;

			uint32_t *links =
				grow(list->links, count++, sizeof(*links));

			if (!links)
				return out_of_memory();
			list->links = links;
		}
	}
	return 0;
}

static void enlist(struct vpad_commands *commands, int index)
{
	const struct link *links = commands->links, *link = &links[index];

	for (int i = 0; i < CANDIDATE_LISTS; i++) {
		struct candidates *list = &commands->candidates[i];

		if (!belongs(link, i))
			continue;

		int at = list->count++;

		for (; at && outranks(link, &links[list->links[at - 1]]); at--)
			list->links[at] = list->links[at - 1];
		list->links[at] = index;
	}
	commands->state.history.wanted |= link->kinds;
	commands->state.fingerprint =
		hash(commands->state.fingerprint, link->chain);
}

int vpad_command_add(struct vpad_commands *commands, const char *notation)
{
	int first = commands->link_count;

	if (commands->move_count == MAX_MOVES)
		return fail(E2BIG, "a matcher holds at most %d moves",
			    MAX_MOVES);

	int error = check_length(notation);

	if (!error)
		error = read_move(commands, notation);
	if (!error)
		error = reserve_candidates(commands, first);
	if (error) {
		drop_links(commands, first);
		return error;
	}
	for (int i = first; i < commands->link_count; i++)
		enlist(commands, i);
	commands->first_link[commands->move_count] = first;
	return commands->move_count++;
}
