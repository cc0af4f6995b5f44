/* The questions of `vpadctl bind` and their answers, with no screen. */
#pragma once

#include "vpad.h"

enum answer {
	ANSWER_NONE, /* not yet asked, or skipped */
	ANSWER_GIVEN,
	ANSWER_IMPLIED, /* by the step before, whose axis goes both ways */
};

struct step {
	char key[80];
	int control;
	const char *request;
	bool opposite; /* of the step before */
	enum answer answer;
	struct vpad_gesture gesture;
	unsigned flags;
};

struct wizard {
	struct vpad *pad;
	struct step *steps; /* to be freed */
	int count;
	int current; /* `count` once all have been asked */
	/* One that was questioned as a repeat; its device is 0 otherwise. */
	struct vpad_gesture repeated;
	char notice[512];
};

/* Asks for these controls or keys, or for all. Dies at an unknown one. */
void wizard_init(struct wizard *wizard, struct vpad *pad, char **words);

void wizard_answer(struct wizard *wizard, const struct vpad_gesture *gesture);
void wizard_skip(struct wizard *wizard);

/* Goes back a step, and undoes its answer. */
void wizard_back(struct wizard *wizard);

/* Makes vpad_error() the notice. */
void wizard_complain(struct wizard *wizard, const char *outcome);

int wizard_answers(const struct wizard *wizard);
