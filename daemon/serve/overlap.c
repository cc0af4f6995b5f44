#include "config.h"

#include <stdlib.h>

#include "link.h"
#include "map/match.h"
#include "map/wiring.h"
#include "overlap.h"

struct question {
	const struct plan *plan;
	const struct hardware *hardware;
	struct source input;
	bool matches[MAX_SELECTORS];
};

/* One device can be of several kinds, and each keeps its own bindings. */
static unsigned kind_of(const struct source *source,
			const struct hardware *hardware)
{
	if (source->form != SOURCE_CODE)
		return VPAD_DEVICE_JOYSTICK;
	return hardware_input_kind(hardware, source->type, source->code);
}

/* Wires up a pad with just this source, whose device is known to match. */
static bool reads_input(const struct question *question, struct setting setting)
{
	const struct source *input = &question->input;
	struct selector any = { .tests = &(struct test){ TEST_KIND,
							 .number = ~0 },
				.test_count = 1 };
	struct pad alone = { .selectors = { &any, 1 },
			     .controls = question->plan->pad->controls,
			     .settings = &setting,
			     .setting_count = 1 };
	struct wire *wires;
	bool reads = false;

	setting.source.selector = 0;
	for (int i = wiring_build(&alone, question->plan->database,
				  question->hardware, &wires);
	     i-- > 0;)
		reads |= wires[i].type == input->type &&
			 wires[i].code == input->code &&
			 wires[i].keep * input->half >= 0;
	free(wires);
	return reads;
}

static enum overlap overlap_of(const struct question *question,
			       const struct setting *setting)
{
	if (!setting->has_source ||
	    !question->matches[setting->source.selector] ||
	    kind_of(&setting->source, question->hardware) !=
		    kind_of(&question->input, question->hardware))
		return OVERLAP_NONE;
	return reads_input(question, *setting) ? OVERLAP_INPUT : OVERLAP_DEVICE;
}

void list_overlaps(const struct client *client, struct wire_reader *request,
		   struct wire_writer *reply)
{
	const struct pad *pad = client->plan.pad;
	struct question question = { .plan = &client->plan };
	int device = wire_number(request);

	question.input.type = (uint16_t)wire_number(request);
	question.input.code = (uint16_t)wire_number(request);
	question.input.half = wire_number(request) % 2;
	for (const struct link *link = client->links; link; link = link->next) {
		if (link->device_id != device)
			continue;
		question.hardware = &link->device->hardware;
		selectors_match(&pad->selectors, question.hardware,
				question.matches);
	}
	wire_put_number(reply, pad->setting_count);
	for (int control = 0; control < pad->control_count; control++)
		for (int i = 0; i < pad->setting_count; i++)
			if (pad->settings[i].control == control)
				wire_put_number(reply,
						overlap_of(&question,
							   &pad->settings[i]));
}
