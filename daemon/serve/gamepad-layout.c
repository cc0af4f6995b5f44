#include "config.h"

#include <string.h>

#include "gamepad-layout.h"

#define BUTTON(code)                                                           \
	{                                                                      \
		EV_KEY, code, 1                                                \
	}
#define AXIS(code)                                                             \
	{                                                                      \
		EV_ABS, code, AXIS_RANGE                                       \
	}
/* A stick's y is up, and evdev's is down. */
#define STICK(x, range)                                                        \
	{ EV_ABS, x, range },                                                  \
	{                                                                      \
		EV_ABS, (x) + 1, -(range)                                      \
	}

static const struct {
	const char *name;
	struct gamepad_code codes[2];
} standard[] = {
	{ "south", { BUTTON(BTN_SOUTH) } },
	{ "east", { BUTTON(BTN_EAST) } },
	{ "west", { BUTTON(BTN_WEST) } },
	{ "north", { BUTTON(BTN_NORTH) } },
	{ "a", { BUTTON(BTN_SOUTH) } },
	{ "b", { BUTTON(BTN_EAST) } },
	{ "x", { BUTTON(BTN_WEST) } },
	{ "y", { BUTTON(BTN_NORTH) } },
	{ "leftshoulder", { BUTTON(BTN_TL) } },
	{ "rightshoulder", { BUTTON(BTN_TR) } },
	{ "back", { BUTTON(BTN_SELECT) } },
	{ "select", { BUTTON(BTN_SELECT) } },
	{ "start", { BUTTON(BTN_START) } },
	{ "guide", { BUTTON(BTN_MODE) } },
	{ "leftstick", { BUTTON(BTN_THUMBL) } },
	{ "rightstick", { BUTTON(BTN_THUMBR) } },
	{ "misc1", { BUTTON(BTN_TRIGGER_HAPPY1) } },
	{ "paddle1", { BUTTON(BTN_TRIGGER_HAPPY2) } },
	{ "paddle2", { BUTTON(BTN_TRIGGER_HAPPY3) } },
	{ "paddle3", { BUTTON(BTN_TRIGGER_HAPPY4) } },
	{ "paddle4", { BUTTON(BTN_TRIGGER_HAPPY5) } },
	{ "dpleft", { { EV_ABS, ABS_HAT0X, -1 } } },
	{ "dpright", { { EV_ABS, ABS_HAT0X, 1 } } },
	{ "dpup", { { EV_ABS, ABS_HAT0Y, -1 } } },
	{ "dpdown", { { EV_ABS, ABS_HAT0Y, 1 } } },
	{ "leftx", { AXIS(ABS_X) } },
	{ "lefty", { AXIS(ABS_Y) } },
	{ "rightx", { AXIS(ABS_RX) } },
	{ "righty", { AXIS(ABS_RY) } },
	{ "lefttrigger", { AXIS(ABS_Z) } },
	{ "righttrigger", { AXIS(ABS_RZ) } },
	{ "left", { STICK(ABS_X, AXIS_RANGE) } },
	{ "right", { STICK(ABS_RX, AXIS_RANGE) } },
	{ "dpad", { STICK(ABS_HAT0X, 1) } },
};

/* Start, back and guide open menus, so they go only to controls so named. */
static const struct {
	uint16_t type, first, last;
} spare[] = {
	{ EV_KEY, BTN_SOUTH, BTN_EAST },
	{ EV_KEY, BTN_NORTH, BTN_WEST },
	{ EV_KEY, BTN_TL, BTN_TR },
	{ EV_KEY, BTN_THUMBL, BTN_THUMBR },
	{ EV_KEY, BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY40 },
	{ EV_ABS, ABS_X, ABS_Y },
	{ EV_ABS, ABS_RX, ABS_RY },
	{ EV_ABS, ABS_THROTTLE, ABS_HAT0X - 1 },
};

/* The codes of buttons and of axes do not overlap. */
struct taken {
	bool codes[KEY_CNT];
};

static bool suits(enum vpad_kind kind, const struct gamepad_code codes[2])
{
	if (codes[1].type)
		return kind == VPAD_KIND_STICK;
	return kind == VPAD_KIND_BUTTON ||
	       (kind == VPAD_KIND_AXIS && codes[0].scale == AXIS_RANGE);
}

static void give_standard(struct gamepad_control *control, const char *name,
			  struct taken *taken)
{
	for (size_t i = 0; i < ARRAY_LENGTH(standard); i++) {
		const struct gamepad_code *codes = standard[i].codes;

		/* Opposite directions share an axis, but no two a button. */
		if (strcmp(name, standard[i].name) != 0 ||
		    !suits(control->kind, codes) ||
		    (codes[0].type == EV_KEY && taken->codes[codes[0].code]))
			continue;
		memcpy(control->codes, codes, sizeof(control->codes));
		taken->codes[codes[0].code] = true;
		taken->codes[codes[1].code] |= codes[1].type;
	}
}

static struct gamepad_code take_spare(uint16_t type, struct taken *taken)
{
	for (size_t i = 0; i < ARRAY_LENGTH(spare); i++) {
		for (uint16_t code = spare[i].first; code <= spare[i].last;
		     code++) {
			if (spare[i].type != type || taken->codes[code])
				continue;
			taken->codes[code] = true;
			return (struct gamepad_code){
				type, code, type == EV_KEY ? 1 : AXIS_RANGE
			};
		}
	}
	return (struct gamepad_code){ 0 };
}

static bool give_spare(struct gamepad_control *control, struct taken *taken)
{
	enum vpad_kind kind = control->kind;
	bool analog = kind == VPAD_KIND_STICK || kind == VPAD_KIND_AXIS;
	int count =
		kind == VPAD_KIND_STICK || kind == VPAD_KIND_SCRATCH ? 2 : 1;

	for (int i = 0; i < count; i++)
		control->codes[i] = take_spare(analog ? EV_ABS : EV_KEY, taken);
	if (kind == VPAD_KIND_STICK)
		control->codes[1].scale = -AXIS_RANGE;
	return control->codes[count - 1].type;
}

const char *gamepad_layout(const struct plan *plan,
			   struct gamepad_control controls[MAX_CONTROLS])
{
	const struct pad *pad = plan->pad;
	struct taken taken = { 0 };

	for (int i = 0; i < pad->control_count; i++) {
		controls[plan->indices[i]].kind = pad->controls[i].kind;
		give_standard(&controls[plan->indices[i]],
			      pad->controls[i].name, &taken);
	}
	/* Sticks go first, so that a lone axis does not split their pairs. */
	for (int sticks = 1; sticks >= 0; sticks--) {
		for (int i = 0; i < pad->control_count; i++) {
			struct gamepad_control *control =
				&controls[plan->indices[i]];

			if ((control->kind == VPAD_KIND_STICK) == sticks &&
			    !control->codes[0].type &&
			    !give_spare(control, &taken))
				return pad->controls[i].name;
		}
	}
	return NULL;
}
