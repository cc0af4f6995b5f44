#include "config.h"

#include <stdio.h>
#include <string.h>

#include "command.h"
#include "common/nearest.h"
#include "wizard.h"

static const struct {
	const char *suffix, *request;
	enum vpad_kind kind;
	bool opposite;
} questions[] = {
	{ "", "Press it.", VPAD_KIND_BUTTON, false },
	{ ".axis", "Move it all the way, then let go.", VPAD_KIND_AXIS, false },
	{ ".cw", "Turn it clockwise and keep turning, or press its button.",
	  VPAD_KIND_SCRATCH, false },
	{ ".ccw",
	  "Turn it counter-clockwise and keep turning, or press its button.",
	  VPAD_KIND_SCRATCH, true },
	{ ".up", "Push it up, then let go.", VPAD_KIND_STICK, false },
	{ ".down", "Push it down, then let go.", VPAD_KIND_STICK, true },
	{ ".left", "Push it left, then let go.", VPAD_KIND_STICK, false },
	{ ".right", "Push it right, then let go.", VPAD_KIND_STICK, true },
};

static void add_step(struct wizard *wizard, struct step step)
{
	for (int i = 0; i < wizard->count; i++)
		if (!strcmp(wizard->steps[i].key, step.key))
			return;
	wizard->steps = must_have(
		reallocarray(wizard->steps, wizard->count + 1, sizeof(step)));
	wizard->steps[wizard->count++] = step;
}

/* `key` picks one of the control's questions, or is NULL for all. */
static void add_control(struct wizard *wizard, int control, const char *key)
{
	char keys[ARRAY_LENGTH(questions)][sizeof(wizard->steps->key)];
	struct nearest nearest = { .typed = key };

	for (size_t i = 0; i < ARRAY_LENGTH(questions); i++) {
		struct step step = { .control = control,
				     .request = questions[i].request,
				     .opposite =
					     questions[i].opposite && !key };

		if (questions[i].kind !=
		    vpad_control_kind(wizard->pad, control))
			continue;
		snprintf(keys[i], sizeof(keys[i]), "%s%s",
			 vpad_control_name(wizard->pad, control),
			 questions[i].suffix);
		memcpy(step.key, keys[i], sizeof(step.key));
		if (!key || !strcasecmp(key, step.key))
			add_step(wizard, step);
		if (key && !strcasecmp(key, step.key))
			return;
		if (key)
			nearest_offer(&nearest, keys[i]);
	}
	if (key)
		die("cannot ask for '%s': name the control, or one direction of it%s",
		    key, nearest_hint(&nearest));
}

void wizard_init(struct wizard *wizard, struct vpad *pad, char **words)
{
	*wizard = (struct wizard){ .pad = pad };
	for (int i = 0; !*words && i < vpad_control_count(pad); i++)
		add_control(wizard, i, NULL);
	for (; *words; words++) {
		char name[128];

		snprintf(name, sizeof(name), "%.*s", (int)strcspn(*words, "."),
			 *words);
		add_control(wizard, must(vpad_control(pad, name)),
			    strchr(*words, '.') ? *words : NULL);
	}
}

void wizard_complain(struct wizard *wizard, const char *outcome)
{
	snprintf(wizard->notice, sizeof(wizard->notice), "%s: %s.", outcome,
		 vpad_error());
}

static bool goes_both_ways(const struct wizard *wizard, const struct step *step)
{
	enum vpad_kind kind = vpad_control_kind(wizard->pad, step->control);

	switch (step->gesture.kind) {
	case VPAD_GESTURE_STICK:
		return kind == VPAD_KIND_STICK || kind == VPAD_KIND_AXIS;
	case VPAD_GESTURE_WHEEL:
		return kind == VPAD_KIND_SCRATCH;
	case VPAD_GESTURE_TURNTABLE:
	case VPAD_GESTURE_THREE_STATE:
	case VPAD_GESTURE_MOUSE:
		return kind != VPAD_KIND_BUTTON;
	default:
		return false;
	}
}

static bool same_input(const struct vpad_gesture *a,
		       const struct vpad_gesture *b)
{
	return a->device == b->device && a->input_type == b->input_type &&
	       a->input_code == b->input_code;
}

static const struct step *earlier_use(const struct wizard *wizard,
				      const struct step *step)
{
	for (const struct step *other = wizard->steps; other < step; other++)
		if (other->answer == ANSWER_GIVEN &&
		    same_input(&other->gesture, &step->gesture) &&
		    (other->gesture.direction == step->gesture.direction ||
		     goes_both_ways(wizard, other) ||
		     goes_both_ways(wizard, step)))
			return other;
	return NULL;
}

static int count_sources(const struct vpad_binding *bindings, int count,
			 const char *key)
{
	int sources = 0;

	for (int i = 0; i < count; i++)
		sources += !strcmp(bindings[i].key, key) && *bindings[i].value;
	return sources;
}

static bool is_still_to_ask(const struct wizard *wizard, int control)
{
	for (int i = wizard->current; i < wizard->count; i++)
		if (wizard->steps[i].control == control)
			return true;
	return false;
}

static void warn_of_loss(struct wizard *wizard, const struct step *step,
			 const struct vpad_binding *before, int count)
{
	struct vpad_binding *after;
	int left = vpad_list_bindings(wizard->pad, &after);

	for (int i = 0; i < count && left >= 0; i++)
		if (!is_still_to_ask(wizard, before[i].control) &&
		    count_sources(after, left, before[i].key) <
			    count_sources(before, count, before[i].key))
			snprintf(
				wizard->notice, sizeof(wizard->notice),
				"%s was already used by %s, and now works only %s.",
				step->gesture.label, before[i].key, step->key);
	free(after);
}

static bool apply(struct wizard *wizard, struct step *step)
{
	struct vpad_binding *before;
	int count = vpad_list_bindings(wizard->pad, &before);
	int error =
		vpad_bind(wizard->pad, step->key, &step->gesture, step->flags);

	if (error)
		wizard_complain(wizard, "Not bound");
	else
		warn_of_loss(wizard, step, before, count);
	free(before);
	return !error;
}

void wizard_skip(struct wizard *wizard)
{
	wizard->repeated.device = 0;
	*wizard->notice = '\0';
	wizard->current += wizard->current < wizard->count;
}

void wizard_answer(struct wizard *wizard, const struct vpad_gesture *gesture)
{
	struct step *step = &wizard->steps[wizard->current];
	bool insisted = same_input(gesture, &wizard->repeated);

	step->gesture = *gesture;

	const struct step *other = earlier_use(wizard, step);
	wizard->repeated.device = 0;
	*wizard->notice = '\0';
	if (other && !insisted) {
		wizard->repeated = *gesture;
		snprintf(
			wizard->notice, sizeof(wizard->notice),
			"%s is already used by %s. Choose another, or do it twice to use it for both.",
			gesture->label, other->key);
		return;
	}
	step->flags = other ? VPAD_BIND_SHARE : 0;
	if (!apply(wizard, step))
		return;
	step->answer = ANSWER_GIVEN;
	if (++wizard->current < wizard->count && step[1].opposite &&
	    goes_both_ways(wizard, step))
		wizard->steps[wizard->current++].answer = ANSWER_IMPLIED;
}

/*
 * One answer can change several keys, so start afresh and give the rest again.
 */
static void replay(struct wizard *wizard)
{
	int error = vpad_revert(wizard->pad);

	for (int i = 0; i < wizard->current; i++) {
		struct step *step = &wizard->steps[i];

		if (step->answer == ANSWER_GIVEN &&
		    (error || (error = vpad_bind(wizard->pad, step->key,
						 &step->gesture, step->flags))))
			wizard->current = i;
	}
	if (error)
		wizard_complain(wizard, "Not bound");
	for (int i = wizard->current; i < wizard->count; i++)
		wizard->steps[i].answer = ANSWER_NONE;
}

void wizard_back(struct wizard *wizard)
{
	wizard->repeated.device = 0;
	*wizard->notice = '\0';
	if (!wizard->current)
		return;
	wizard->current--;
	wizard->current -=
		wizard->steps[wizard->current].answer == ANSWER_IMPLIED;
	if (wizard->steps[wizard->current].answer == ANSWER_GIVEN)
		replay(wizard);
}

int wizard_answers(const struct wizard *wizard)
{
	int count = 0;

	for (int i = 0; i < wizard->count; i++)
		count += wizard->steps[i].answer == ANSWER_GIVEN;
	return count;
}
