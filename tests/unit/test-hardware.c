#include "config.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "map/hardware.h"
#include "unit.h"
#include "vpad.h"

static char survey_path[4096];

static struct hardware with_keys(const int *codes)
{
	struct hardware hardware = { .absolute = 1 << ABS_X | 1 << ABS_Y };

	for (; *codes; codes++)
		set_bit(hardware.keys, *codes, true);
	return hardware;
}

#define WITH_KEYS(...) with_keys((const int[]){ __VA_ARGS__, 0 })

START_TEST(only_a_joysticks_own_inputs_flow_unclaimed)
{
	struct hardware all = WITH_KEYS(KEY_A, BTN_LEFT, BTN_SOUTH);

	for (unsigned code = 0; code < KEY_CNT; code++)
		if (code < BTN_MISC || (code >= KEY_OK && code < BTN_DPAD_UP) ||
		    (code >= KEY_ALS_TOGGLE && code < BTN_TRIGGER_HAPPY))
			ck_assert(hardware_needs_claim(&all, EV_KEY, code));
	ck_assert(hardware_needs_claim(&all, EV_KEY, BTN_LEFT));
	ck_assert(hardware_needs_claim(&all, EV_KEY, BTN_TOUCH));
	ck_assert(hardware_needs_claim(&all, EV_REL, REL_X));
	ck_assert(hardware_needs_claim(&all, EV_ABS, ABS_MT_POSITION_X));
	ck_assert(hardware_needs_claim(&all, EV_ABS, ABS_MISC));
	ck_assert(!hardware_needs_claim(&all, EV_KEY, BTN_SOUTH));
	ck_assert(!hardware_needs_claim(&all, EV_ABS, ABS_X));
}

START_TEST(where_a_pointer_points_needs_the_claim)
{
	struct hardware pointers[] = {
		WITH_KEYS(BTN_LEFT),
		WITH_KEYS(BTN_TOOL_PEN, BTN_0),
		WITH_KEYS(BTN_TOUCH, BTN_SOUTH),
	};

	ck_assert(hardware_needs_claim(&pointers[_i], EV_ABS, ABS_X));
	ck_assert(!hardware_is_controller(&pointers[_i]));
}

START_TEST(buttons_are_numbered_in_sdls_order)
{
	static const int order[] = { BTN_TOP, BTN_GEAR_UP, BTN_DPAD_UP,
				     BTN_TRIGGER_HAPPY2, BTN_1 };
	struct hardware hardware =
		WITH_KEYS(KEY_A, BTN_1, BTN_LEFT, BTN_TOP, BTN_GEAR_UP, KEY_OK,
			  BTN_DPAD_UP, BTN_TRIGGER_HAPPY2);

	for (int i = 0; i < 5; i++) {
		ck_assert_int_eq(hardware_button_code(&hardware, i + 1),
				 order[i]);
		ck_assert_int_eq(hardware_button_number(&hardware, order[i]),
				 i + 1);
	}
	ck_assert_int_eq(hardware_button_code(&hardware, 0), -1);
	ck_assert_int_eq(hardware_button_code(&hardware, 6), -1);
	ck_assert_int_eq(hardware_button_number(&hardware, KEY_A), 0);
}

static void read_bits(const json_t *device, const char *key, uint64_t *bits)
{
	const json_t *code;
	size_t i;

	json_array_foreach(json_object_get(device, key), i, code)
		set_bit(bits, json_integer_value(code), true);
}

static const char *text(const json_t *device, const char *key)
{
	const char *value = json_string_value(json_object_get(device, key));

	return value ? value : "";
}

static unsigned sdl_kinds(const json_t *device)
{
	static const char *const classes[] = { "HAS_KEYS", "MOUSE",
					       "JOYSTICK" };
	const json_t *name;
	unsigned kinds = 0;
	size_t i;

	json_array_foreach(json_object_get(device, "sdl_class"), i, name)
		for (int kind = 0; kind < 3; kind++)
			if (!strcmp(json_string_value(name), classes[kind]))
				kinds |= 1U << kind;
	return kinds;
}

/* The kinds on which we differ from SDL, as vpad-controllers(7) explains. */
static unsigned difference(const char *label)
{
	static const char *const pads[] = { "Wiimote - buttons",
					    "Wiimote - Nunchuck",
					    "Wiimote - Classic Controller",
					    "Wiimote - Balance Board" };

	for (size_t i = 0; i < sizeof(pads) / sizeof(*pads); i++)
		if (!strcmp(label, pads[i]))
			return VPAD_DEVICE_JOYSTICK;
	if (strstr(label, "power button") || strstr(label, "sleep button"))
		return VPAD_DEVICE_KEYBOARD;
	return 0;
}

static void check_device(const json_t *device)
{
	const char *label = text(device, "label");
	struct hardware hardware = {
		.id.bustype = strtol(text(device, "bus_type"), NULL, 16),
	};

	snprintf(hardware.name, sizeof(hardware.name), "%s",
		 text(device, "name"));
	read_bits(device, "keys", hardware.keys);
	read_bits(device, "abs", &hardware.absolute);
	read_bits(device, "rel", &hardware.relative);
	read_bits(device, "props", &hardware.properties);

	unsigned kinds = hardware_kinds(&hardware);
	bool has_slot = kinds & VPAD_DEVICE_JOYSTICK &&
			json_array_size(json_object_get(device, "keys")) &&
			!hardware_types(&hardware);

	ck_assert_msg(kinds == (sdl_kinds(device) ^ difference(label)),
		      "%s is of kinds %u", label, kinds);
	ck_assert_msg(hardware_is_controller(&hardware) == has_slot, "%s",
		      label);
}

START_TEST(real_devices_are_classed_as_sdl_classes_them)
{
	FILE *file = fopen(survey_path, "r");
	int count = 0;

	ck_assert_ptr_nonnull(file);
	for (json_t *device;
	     (device = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));
	     count++) {
		check_device(device);
		json_decref(device);
	}
	fclose(file);
	ck_assert_int_eq(count, 79);
}

void add_tests(TCase *tests)
{
	const char *top = getenv("top_srcdir");

	tcase_add_test(tests, only_a_joysticks_own_inputs_flow_unclaimed);
	tcase_add_loop_test(tests, where_a_pointer_points_needs_the_claim, 0,
			    3);
	tcase_add_test(tests, buttons_are_numbered_in_sdls_order);
	snprintf(survey_path, sizeof(survey_path),
		 "%s/../shared/devices/real-device-capabilities.jsonl",
		 top ? top : ".");
	if (!access(survey_path, R_OK))
		tcase_add_test(tests,
			       real_devices_are_classed_as_sdl_classes_them);
}
