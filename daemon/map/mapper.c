#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "control.h"

struct mapper *mapper_create(const struct mapper_output *output)
{
	struct mapper *mapper = calloc(1, sizeof(*mapper));

	if (mapper)
		mapper->output = *output;
	return mapper;
}

void mapper_destroy(struct mapper *mapper)
{
	if (!mapper)
		return;
	for (int i = 0; i < mapper->control_count; i++)
		free(mapper->controls[i]);
	free(mapper->controls);
	free(mapper);
}

static int add_control(struct mapper *mapper, const char *name)
{
	int index = mapper->control_count;

	if (index == MAX_CONTROLS)
		return -ENOSPC;

	struct control **controls =
		reallocarray(mapper->controls, index + 1, sizeof(*controls));
	if (!controls)
		return -ENOMEM;
	mapper->controls = controls;
	if (!(controls[index] = calloc(1, sizeof(**controls))))
		return -ENOMEM;
	controls[index]->mapper = mapper;
	controls[index]->last.control = (uint16_t)index;
	snprintf(controls[index]->name, NAME_SIZE, "%s", name);
	return mapper->control_count++;
}

int mapper_index(struct mapper *mapper, const char *name)
{
	for (int i = 0; i < mapper->control_count; i++)
		if (!strcmp(mapper->controls[i]->name, name))
			return i;
	return add_control(mapper, name);
}

int mapper_prepare(struct mapper *mapper, struct plan *plan)
{
	for (int i = 0; i < plan->pad->control_count; i++) {
		int index = mapper_index(mapper, plan->pad->controls[i].name);

		if (index < 0)
			return index;
		plan->indices[i] = (uint16_t)index;
	}
	return 0;
}

void mapper_adopt(struct mapper *mapper, const struct plan *plan, int64_t now)
{
	const struct pad *pad = plan->pad;
	enum vpad_kind kinds[MAX_CONTROLS] = { VPAD_KIND_NONE };

	for (int i = 0; i < pad->control_count; i++)
		kinds[plan->indices[i]] = pad->controls[i].kind;
	for (int i = 0; i < mapper->control_count; i++)
		if (i >= mapper->declared_count ||
		    kinds[i] != mapper->controls[i]->kind)
			control_become(mapper->controls[i], kinds[i], now);
	mapper->declared_count = mapper->control_count;
	for (int i = 0; i < pad->control_count; i++) {
		struct control *control = mapper->controls[plan->indices[i]];

		control->order = i;
		control->options = pad->controls[i].options;
		control_touch(control, (struct cause){ 0 });
	}
}

void mapper_settle(struct mapper *mapper, int64_t now)
{
	controls_evaluate(mapper, now, true);
}
