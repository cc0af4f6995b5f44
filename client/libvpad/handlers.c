#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "failure.h"
#include "protocol.h"
#include "vpad.h"

/* The whole pad's row comes first. */
#define ROWS (MAX_CONTROLS + 1)

struct table {
	void (*calls[ROWS])(const struct vpad_event *event, void *game);
	void *game;
};

enum grip {
	GRIP_NONE,
	GRIP_BUTTON,
	GRIP_AXIS,
	GRIP_TILTED_STICK, /* but not so far as to have a direction */
	GRIP_STICK,
	GRIP_STALE_STICK, /* pushed under an earlier table */
};

struct vpad_handlers {
	struct table table, next;
	bool swap_due;
	bool calling;
	int64_t time_ns; /* of the last event */
	enum grip grips[MAX_CONTROLS];
};

int vpad_handlers_new(struct vpad_handlers **handlers)
{
	*handlers = calloc(1, sizeof(**handlers));
	return *handlers ? 0 : fail(ENOMEM, "there is no memory for handlers");
}

void vpad_handlers_free(struct vpad_handlers *handlers)
{
	free(handlers);
}

static void call(struct vpad_handlers *handlers, const struct vpad_event *event)
{
	const struct table *table = &handlers->table;

	if (!table->calls[event->control + 1])
		return;
	handlers->calling = true;
	table->calls[event->control + 1](event, table->game);
	handlers->calling = false;
}

static void let_go(struct vpad_handlers *handlers, int control)
{
	enum grip grip = handlers->grips[control];

	if (grip == GRIP_NONE || grip == GRIP_STALE_STICK)
		return;

	struct vpad_event event = {
		.time_ns = handlers->time_ns,
		.type = grip == GRIP_BUTTON ? VPAD_EVENT_RELEASE
					    : VPAD_EVENT_MOVE,
		.control = control,
		.direction = grip >= GRIP_TILTED_STICK ? NEUTRAL : 0,
		.forced = true,
	};

	handlers->grips[control] =
		grip == GRIP_STICK ? GRIP_STALE_STICK : GRIP_NONE;
	call(handlers, &event);
}

/* A handler that is let go may choose yet another table; the last one wins. */
static void swap(struct vpad_handlers *handlers)
{
	for (int control = 0; control < MAX_CONTROLS; control++)
		let_go(handlers, control);
	handlers->table = handlers->next;
	handlers->swap_due = false;
}

int vpad_handlers_use(struct vpad_handlers *handlers,
		      const struct vpad_handler *table, size_t rows, void *game)
{
	struct table next = { .game = game };

	for (size_t i = 0; i < rows; i++) {
		int control = table[i].control;

		if (control < -1 || control >= MAX_CONTROLS)
			return fail(EINVAL, "handler %zu is for no control", i);
		if (next.calls[control + 1])
			return fail(EINVAL, "control %d has two handlers",
				    control);
		next.calls[control + 1] = table[i].call;
	}
	handlers->next = next;
	handlers->swap_due = true;
	if (!handlers->calling)
		swap(handlers);
	return 0;
}

static enum grip grip_after(const struct vpad_event *move)
{
	if (move->direction && move->direction != NEUTRAL)
		return GRIP_STICK;
	if (move->x == 0 && move->y == 0)
		return GRIP_NONE;
	return move->direction ? GRIP_TILTED_STICK : GRIP_AXIS;
}

/* Follows a control, and returns whether the table in use may hear of this. */
static bool follow(enum grip *grip, const struct vpad_event *event)
{
	enum grip before = *grip;

	switch (event->type) {
	case VPAD_EVENT_PRESS:
		*grip = GRIP_BUTTON;
		return true;
	case VPAD_EVENT_RELEASE:
		*grip = GRIP_NONE;
		return before == GRIP_BUTTON;
	case VPAD_EVENT_MOVE:
		if (before != GRIP_STALE_STICK)
			*grip = grip_after(event);
		else if (grip_after(event) != GRIP_STICK)
			*grip = GRIP_NONE;
		return before != GRIP_STALE_STICK;
	default:
		return true;
	}
}

void vpad_handlers_dispatch(struct vpad_handlers *handlers,
			    const struct vpad_event *events, int count)
{
	for (int i = 0; i < count; i++) {
		const struct vpad_event *event = &events[i];
		int control = event->control;

		if (control < -1 || control >= MAX_CONTROLS)
			continue;
		handlers->time_ns = event->time_ns;
		if (control == -1 || follow(&handlers->grips[control], event))
			call(handlers, event);
		if (handlers->swap_due)
			swap(handlers);
	}
}
