#include "config.h"

#include <linux/input-event-codes.h>
#include <math.h>
#include <stdio.h>

#include "command.h"
#include "names.h"

const char *const device_kind_names[] = { "keyboard", "mouse", "joystick" };

const char denied_advice[] =
	"Use the vpadd service, which may read every device: 'systemctl enable --now vpadd.socket', with VPAD_SOCKET unset.";

const char *control_kind_name(enum vpad_kind kind)
{
	static const char *const names[] = {
		[VPAD_KIND_NONE] = "none",	 [VPAD_KIND_BUTTON] = "button",
		[VPAD_KIND_SCRATCH] = "scratch", [VPAD_KIND_STICK] = "stick",
		[VPAD_KIND_AXIS] = "axis",
	};

	return names[kind];
}

struct device_list list_devices(struct vpad *pad)
{
	struct device_list list;

	list.count = must(vpad_list_devices(pad, &list.items));
	return list;
}

const struct vpad_device *find_device(const struct device_list *list, int id)
{
	for (int i = 0; i < list->count; i++)
		if (list->items[i].id == id)
			return &list->items[i];
	return NULL;
}

const struct vpad_input *find_input(const struct vpad_device *device,
				    unsigned type, unsigned code)
{
	for (int i = 0; device && i < device->input_count; i++)
		if (device->inputs[i].type == type &&
		    device->inputs[i].code == code)
			return &device->inputs[i];
	return NULL;
}

void spell_source(const struct vpad_input *input, int half,
		  char text[SOURCE_SIZE])
{
	bool points = input->type == EV_REL ||
		      (input->code >= BTN_MOUSE && input->code < BTN_JOYSTICK);

	snprintf(text, SOURCE_SIZE, "%s%s%s",
		 !input->needs_claim ? "joystick:"
		 : points	     ? "mouse:"
				     : "",
		 input->name, half ? (half > 0 ? "+" : "-") : "");
}

bool input_is_key(const struct vpad_input *input)
{
	return input->type == EV_KEY;
}

bool input_is_axis(const struct vpad_input *input)
{
	return input->type == EV_ABS;
}

double input_level(const struct vpad_input *axis, int32_t value)
{
	double span = fmax((double)axis->maximum - axis->minimum, 1);

	return 2 * ((double)value - axis->minimum) / span - 1;
}

int input_side(const struct vpad_input *input, int32_t value)
{
	double level = input->type == EV_REL ? value : 0;

	if (input->type == EV_ABS &&
	    fabs(input_level(input, value) - input_level(input, input->value)) >
		    0.25)
		level = input_level(input, value);
	return (level > 0.25) - (level < -0.25);
}
