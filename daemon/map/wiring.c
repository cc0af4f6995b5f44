#include "config.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "layout.h"
#include "match.h"
#include "wiring.h"

struct wiring {
	const struct pad *pad;
	const struct hardware *hardware;
	struct layout layout;
	struct wire *wires;
	int count;
};

static void rest_at(struct wire *wire, double position)
{
	position = fmin(fmax(position, wire->minimum), wire->maximum);
	wire->rest_low = (int32_t)floor(position);
	wire->rest_high = (int32_t)ceil(position);
	/* A pedal that rests at its maximum still counts up from 0. */
	wire->sign = wire->rest_low == wire->maximum ? -1 : 1;
}

static void rest_at_centre(struct wire *wire)
{
	double centre = ((double)wire->minimum + wire->maximum) / 2;

	/* -128..127 rests at 0, and 0..1 has no middle. */
	if (fabs(centre) < 1 && wire->minimum < 0 && wire->maximum > 0)
		centre = 0;
	rest_at(wire, centre - wire->minimum < 1 ? wire->minimum : centre);
}

/* The whole-axis trigger that reports on this code, if there is one. */
static bool find_trigger(const struct wiring *wiring, unsigned code,
			 struct layout_input *trigger)
{
	for (int part = PART_LEFT_TRIGGER; part <= PART_RIGHT_TRIGGER; part++) {
		*trigger = wiring->layout.parts[part][0];
		if (trigger->type == EV_ABS && trigger->code == code &&
		    !trigger->half)
			return true;
	}
	*trigger = (struct layout_input){ 0 };
	return code == ABS_GAS || code == ABS_BRAKE;
}

static void place_rest(const struct wiring *wiring, struct wire *wire,
		       const struct source *source,
		       const struct layout_input *input)
{
	const struct options *options =
		&wiring->pad->controls[wire->control].options;
	const struct input_absinfo *axis = &wiring->hardware->axes[wire->code];
	struct layout_input trigger = *input;
	bool from_end;

	if (source->form == SOURCE_PART)
		from_end = !input->half &&
			   gamepad_part_shape(source->code) != GAMEPAD_STICK;
	else
		from_end = (suffix_kind(wire->suffix) == VPAD_KIND_AXIS ||
			    suffix_kind(wire->suffix) == VPAD_KIND_BUTTON) &&
			   find_trigger(wiring, wire->code, &trigger);

	wire->minimum = axis->minimum;
	wire->maximum =
		axis->maximum > axis->minimum ? axis->maximum : axis->minimum;
	if (options->rest_form == REST_VALUE)
		rest_at(wire, options->rest);
	else if (options->rest_form == REST_FRACTION && options->rest != 0.5)
		rest_at(wire,
			wire->minimum + options->rest * ((double)wire->maximum -
							 wire->minimum));
	else if (options->rest_form == REST_BY_LAYOUT && from_end)
		rest_at(wire, trigger.inverted ? wire->maximum : wire->minimum);
	else
		rest_at_centre(wire);
	if (wire->suffix == SUFFIX_SPIN)
		wire->sign = 1;
	if (input->inverted && !from_end)
		wire->sign = (int8_t)-wire->sign;
}

/* Keeps one half of what the wire gives, as 0..1. False if nothing is left. */
static bool take_half(struct wire *wire, int half)
{
	int side = wire->sign * half;

	if (!half)
		return true;
	if (wire->keep && wire->keep != side)
		return false;
	wire->keep = wire->sign = (int8_t)side;
	return true;
}

static bool shape(struct wire *wire, const struct source *source,
		  const struct layout_input *input)
{
	int flip = source->inverted ? -1 : 1;

	if (!take_half(wire, input->half))
		return false;
	if (input->part_half)
		wire->sign = (int8_t)(wire->sign * input->part_half);
	if (suffix_is_digital(wire->suffix))
		return take_half(wire,
				 flip * (source->half ? source->half : 1));
	if (!take_half(wire, source->half))
		return false;
	wire->sign = (int8_t)(wire->sign * flip);
	return wire->suffix != SUFFIX_SPIN || !wire->keep;
}

static void add_wire(struct wiring *wiring, const struct setting *setting,
		     const struct layout_input *input)
{
	struct wire wire = {
		.setting = (int)(setting - wiring->pad->settings),
		.type = input->type,
		.code = input->code,
		.control = (uint16_t)setting->control,
		.suffix = (uint8_t)setting->suffix,
		.keep = input->type == EV_KEY ? 1 : 0,
		.sign = 1,
		.exact = setting->source.exact,
		.rest_low = setting->source.value,
	};

	/* A database line could name Escape by its number. */
	if (!hardware_has(wiring->hardware, wire.type, wire.code) ||
	    (wire.type == EV_KEY && wire.code == KEY_ESC))
		return;
	wire.needs_claim =
		hardware_needs_claim(wiring->hardware, wire.type, wire.code);
	if (wiring->pad->controls[wire.control].options.off &
	    hardware_input_kind(wiring->hardware, wire.type, wire.code))
		return;
	if (wire.type == EV_ABS && !wire.exact)
		place_rest(wiring, &wire, &setting->source, input);
	if (shape(&wire, &setting->source, input))
		wiring->wires[wiring->count++] = wire;
}

static void add_source(struct wiring *wiring, const struct setting *setting)
{
	const struct source *source = &setting->source;
	struct layout_input input = { .type = source->type,
				      .code = source->code };

	if (source->form == SOURCE_PART) {
		add_wire(wiring, setting,
			 &wiring->layout.parts[source->code][0]);
		input = wiring->layout.parts[source->code][1];
	} else if (source->form == SOURCE_BUTTON) {
		input.type = EV_KEY;
		input.code = (uint16_t)hardware_button_code(wiring->hardware,
							    source->code);
	}
	add_wire(wiring, setting, &input);
}

static uint64_t sort_key(const struct wire *wire)
{
	return (uint64_t)wire->type << 48 | (uint64_t)wire->code << 32 |
	       (uint64_t)wire->control << 16 | (uint64_t)wire->suffix << 8 |
	       (uint64_t)wire->exact << 4 | (uint64_t)(wire->keep + 1) << 2 |
	       (uint64_t)(wire->sign + 1);
}

static int by_input(const void *a, const void *b)
{
	const struct wire *x = a, *y = b;

	if (sort_key(x) != sort_key(y))
		return sort_key(x) > sort_key(y) ? 1 : -1;
	return (x->rest_low > y->rest_low) - (x->rest_low < y->rest_low);
}

/* Drops repeats, and the axis halves of a control that this device spins. */
static void prune(struct wiring *wiring)
{
	bool spun[MAX_PAD_CONTROLS] = { false };
	int kept = 0;

	for (int i = 0; i < wiring->count; i++)
		if (wiring->wires[i].suffix == SUFFIX_SPIN)
			spun[wiring->wires[i].control] = true;
	for (int i = 0; i < wiring->count; i++) {
		const struct wire *wire = &wiring->wires[i];

		if (kept && !by_input(wire, &wiring->wires[kept - 1]))
			continue;
		if (wire->type == EV_KEY || wire->suffix == SUFFIX_SPIN ||
		    !spun[wire->control])
			wiring->wires[kept++] = *wire;
	}
	wiring->count = kept;
}

int wiring_build(const struct pad *pad, const struct gamepad_database *database,
		 const struct hardware *hardware, struct wire **wires)
{
	struct wiring wiring = { .pad = pad, .hardware = hardware };
	bool matches[MAX_SELECTORS];

	*wires = wiring.wires =
		reallocarray(NULL, 2 * pad->setting_count + 1, sizeof(**wires));
	if (!*wires)
		return -ENOMEM;
	layout_build(&wiring.layout, database, hardware);
	selectors_match(&pad->selectors, hardware, matches);
	for (int i = 0; i < pad->setting_count; i++) {
		const struct setting *setting = &pad->settings[i];

		if (setting->has_source && matches[setting->source.selector])
			add_source(&wiring, setting);
	}
	qsort(*wires, wiring.count, sizeof(**wires), by_input);
	prune(&wiring);
	return wiring.count;
}
