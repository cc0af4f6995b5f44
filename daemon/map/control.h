/* Merges a control's bindings, and records each change of the result. */
#pragma once

#include "binding.h"
#include "mapper.h"
#include "stick.h"

struct control {
	struct mapper *mapper;
	struct control *next_touched;
	bool touched;
	int order; /* in the pad */
	enum vpad_kind kind;
	struct cause cause;

	int down[SUFFIX_DOWN + 1];     /* how many bindings, by suffix */
	int taps;		       /* wheel notches in this packet */
	const struct binding *steerer; /* of a scratch */
	int heading;
	bool restart; /* a newer key took over in the same direction */
	struct binding *analog;

	struct record last;
	struct options options;
	struct stick stick;
	double laps;
	char name[NAME_SIZE];
};

struct mapper {
	struct mapper_output output;
	/* Those that the packet in hand changed, in the pad's order. */
	struct control *touched, *last_touched;
	int64_t latest; /* the time of the newest record */
	struct control **controls;
	int control_count, declared_count;
};

/* What bindings tell their control. It acts at control_evaluate(). */
void control_join(struct control *control, struct binding *binding,
		  const struct binding *old);
void control_leave(struct control *control, struct binding *binding);
void control_touch(struct control *control, struct cause cause);
void control_edge(struct control *control, const struct binding *binding,
		  bool down);
void control_steer(struct control *control, const struct binding *binding,
		   int heading);
void control_tap(struct control *control, const struct binding *binding,
		 int64_t count);
void control_turn(struct control *control, double laps);

/* Records the change of each touched control. */
void controls_evaluate(struct mapper *mapper, int64_t now, bool forced);

/* Forces it to rest, then makes it a control of another kind. */
void control_become(struct control *control, enum vpad_kind kind, int64_t now);
