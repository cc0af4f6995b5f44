#include "config.h"

#include "layout.h"

enum {
	VENDOR_MICROSOFT = 0x045e,
	VENDOR_VALVE = 0x28de,
};

static bool has_key(const struct hardware *hardware, unsigned code)
{
	return hardware_has(hardware, EV_KEY, code);
}

static bool has_axis(const struct hardware *hardware, unsigned code)
{
	return hardware_has(hardware, EV_ABS, code);
}

/* The database's numbering, which is SDL's ------------------------------- */

static bool looks_digital(const struct hardware *hardware, unsigned code)
{
	const struct input_absinfo *axis = &hardware->axes[code];

	return (axis->minimum == -1 && axis->maximum == 1) ||
	       (!axis->fuzz && !axis->flat && !axis->resolution);
}

static bool is_hat(const struct hardware *hardware, unsigned code)
{
	unsigned x = code & ~1U, y = code | 1;

	return code >= ABS_HAT0X && code <= ABS_HAT3Y &&
	       (has_axis(hardware, x) || has_axis(hardware, y)) &&
	       looks_digital(hardware, x) && looks_digital(hardware, y);
}

static int numbered_code(const struct hardware *hardware,
			 struct gamepad_binding binding)
{
	int left = binding.index;

	if (binding.input == GAMEPAD_KEY) {
		for (int place = 0; place < KEY_MAX; place++)
			if (has_key(hardware, hardware_key_in_order(place)) &&
			    !left--)
				return hardware_key_in_order(place);
		return -1;
	}
	for (int code = 0; code < ABS_CNT; code++) {
		bool hat = is_hat(hardware, code);

		if ((binding.input == GAMEPAD_HAT
			     ? hat
			     : !hat && has_axis(hardware, code)) &&
		    !left--)
			return code;
	}
	return -1;
}

static void from_database(const struct hardware *hardware,
			  const struct gamepad_binding bindings[2],
			  struct layout_input inputs[2])
{
	int count = 0;

	for (int i = 0; i < 2 && bindings[i].input != GAMEPAD_UNBOUND; i++) {
		struct gamepad_binding binding = bindings[i];
		unsigned type = binding.input == GAMEPAD_KEY ? EV_KEY : EV_ABS;
		int code = numbered_code(hardware, binding);

		if (hardware_has(hardware, type, code))
			inputs[count++] = (struct layout_input){
				.type = type,
				.code = code,
				.half = binding.half,
				.inverted = binding.inverted && !binding.half,
				.part_half = binding.part_half,
			};
	}
}

/* With no database -------------------------------------------------------- */

static const uint16_t kernel_keys[PART_COUNT] = {
	[PART_SOUTH] = BTN_SOUTH,	  [PART_EAST] = BTN_EAST,
	[PART_WEST] = BTN_WEST,		  [PART_NORTH] = BTN_NORTH,
	[PART_LEFT_SHOULDER] = BTN_TL,	  [PART_RIGHT_SHOULDER] = BTN_TR,
	[PART_LEFT_TRIGGER] = BTN_TL2,	  [PART_RIGHT_TRIGGER] = BTN_TR2,
	[PART_BACK] = BTN_SELECT,	  [PART_START] = BTN_START,
	[PART_LEFT_STICK] = BTN_THUMBL,	  [PART_RIGHT_STICK] = BTN_THUMBR,
	[PART_GUIDE] = BTN_MODE,	  [PART_UP] = BTN_DPAD_UP,
	[PART_DOWN] = BTN_DPAD_DOWN,	  [PART_LEFT] = BTN_DPAD_LEFT,
	[PART_RIGHT] = BTN_DPAD_RIGHT,	  [PART_PADDLE1] = CODE_GRIP_RIGHT,
	[PART_PADDLE2] = CODE_GRIP_LEFT,  [PART_PADDLE3] = CODE_GRIP_RIGHT2,
	[PART_PADDLE4] = CODE_GRIP_LEFT2,
};

/* What xpad sent before it took up the codes above. */
static const uint16_t xpad_keys[PART_COUNT] = {
	[PART_LEFT] = BTN_TRIGGER_HAPPY1,
	[PART_RIGHT] = BTN_TRIGGER_HAPPY2,
	[PART_UP] = BTN_TRIGGER_HAPPY3,
	[PART_DOWN] = BTN_TRIGGER_HAPPY4,
	[PART_PADDLE1] = BTN_TRIGGER_HAPPY5,
	[PART_PADDLE3] = BTN_TRIGGER_HAPPY6,
	[PART_PADDLE2] = BTN_TRIGGER_HAPPY7,
	[PART_PADDLE4] = BTN_TRIGGER_HAPPY8,
};

enum family {
	KERNEL,	     /* follows Documentation/input/gamepad.rst */
	XBOX,	     /* the same, but BTN_X is west and BTN_Y is north */
	ANDROID,     /* as XBOX, with pedals for triggers */
	PLAYSTATION, /* plain HID, numbered west, south, east, north */
	NUMBERED,    /* nothing is known but the order of its buttons */
};

/* xpad serves many vendors, and gives all their sticks this fuzz and flat. */
static bool is_xpad(const struct hardware *hardware)
{
	return hardware->axes[ABS_X].fuzz == 16 &&
	       hardware->axes[ABS_X].flat == 128 &&
	       !(has_key(hardware, BTN_TL2) && has_axis(hardware, ABS_Z));
}

static enum family family_of(const struct hardware *hardware)
{
	if (!has_key(hardware, BTN_SOUTH))
		return NUMBERED;
	if (has_axis(hardware, ABS_GAS) && has_axis(hardware, ABS_BRAKE))
		return ANDROID;
	/* Thirteen or fourteen codes in a row, whatever their names. */
	if (has_key(hardware, BTN_C) && has_key(hardware, BTN_Z) &&
	    has_key(hardware, BTN_MODE) && !has_key(hardware, BTN_THUMBR) &&
	    has_axis(hardware, ABS_RZ))
		return PLAYSTATION;
	if (hardware->id.vendor == VENDOR_MICROSOFT ||
	    hardware->id.vendor == VENDOR_VALVE || is_xpad(hardware))
		return XBOX;
	return KERNEL;
}

static int usual_key(const struct hardware *hardware, enum family family,
		     int part)
{
	bool lettered = family == XBOX || family == ANDROID;

	if (family == PLAYSTATION && part <= PART_WEST)
		return hardware_button_code(hardware, (part + 1) % 3 + 1);
	if ((family == PLAYSTATION || family == NUMBERED) &&
	    part <= PART_GUIDE) {
		int code = hardware_button_code(hardware, part + 1);

		return code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT ? -1
								     : code;
	}
	if (lettered && (part == PART_WEST || part == PART_NORTH))
		return part == PART_WEST ? BTN_X : BTN_Y;
	if (family == XBOX && has_key(hardware, xpad_keys[part]) &&
	    !has_key(hardware, kernel_keys[part]))
		return xpad_keys[part];
	return kernel_keys[part] ? kernel_keys[part] : -1;
}

/* HID pads put the right stick on Z and RZ; the kernel's drivers, triggers. */
static bool z_is_stick(const struct hardware *hardware, enum family family)
{
	if (family == ANDROID || family == PLAYSTATION)
		return true;
	return !has_axis(hardware, ABS_RX) && has_axis(hardware, ABS_Z) &&
	       (family == NUMBERED || has_key(hardware, BTN_C));
}

static int trigger_axis(const struct hardware *hardware, enum family family,
			bool left)
{
	if (family == ANDROID)
		return left ? ABS_BRAKE : ABS_GAS;
	if (family == NUMBERED || z_is_stick(hardware, family))
		return -1;
	if (has_axis(hardware, ABS_HAT2Y))
		return left ? ABS_HAT2Y : ABS_HAT2X;
	return left ? ABS_Z : ABS_RZ;
}

static int usual_axis(const struct hardware *hardware, enum family family,
		      int part)
{
	switch (part) {
	case PART_LEFT_X:
		return ABS_X;
	case PART_LEFT_Y:
		return ABS_Y;
	case PART_RIGHT_X:
		return z_is_stick(hardware, family) ? ABS_Z : ABS_RX;
	case PART_RIGHT_Y:
		return z_is_stick(hardware, family) ? ABS_RZ : ABS_RY;
	case PART_LEFT_TRIGGER:
	case PART_RIGHT_TRIGGER:
		return trigger_axis(hardware, family,
				    part == PART_LEFT_TRIGGER);
	case PART_UP:
	case PART_DOWN:
		return ABS_HAT0Y;
	case PART_LEFT:
	case PART_RIGHT:
		return ABS_HAT0X;
	default:
		return -1;
	}
}

static struct layout_input from_family(const struct hardware *hardware,
				       int part)
{
	enum family family = family_of(hardware);
	int key = usual_key(hardware, family, part);
	int axis = usual_axis(hardware, family, part);
	bool button = gamepad_part_shape(part) == GAMEPAD_BUTTON;
	int way = part == PART_UP || part == PART_LEFT ? -1 : 1;

	/* Given both a key and an axis, take the one of the part's shape. */
	if (has_key(hardware, key) && (button || !has_axis(hardware, axis)))
		return (struct layout_input){ .type = EV_KEY, .code = key };
	if (!has_axis(hardware, axis))
		return (struct layout_input){ 0 };
	return (struct layout_input){ .type = EV_ABS,
				      .code = axis,
				      .half = button ? way : 0 };
}

void layout_build(struct layout *layout,
		  const struct gamepad_database *database,
		  const struct hardware *hardware)
{
	const struct gamepad_line *line =
		gamepad_database_find(database, &hardware->id, hardware->name);

	*layout = (struct layout){ 0 };
	for (int part = 0; part < PART_COUNT; part++) {
		if (line)
			from_database(hardware, line->bindings[part],
				      layout->parts[part]);
		else
			layout->parts[part][0] = from_family(hardware, part);
	}
}
