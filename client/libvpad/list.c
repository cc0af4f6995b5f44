/* Reads the daemon's lists, each into one block that the caller frees. */
#include "config.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>

#include "failure.h"
#include "pad.h"

struct list {
	struct wire_reader reader;
	int count;
	void *block; /* the items, then the reply that their strings lie in */
};

static int malformed(void)
{
	return fail(EPROTO, "protocol mismatch: vpadd sent a malformed list");
}

static int fetch(struct vpad *pad, enum request request, struct list *list)
{
	struct wire_writer writer;
	const struct bytes *reply = &pad->channel.reply;

	wire_start(&writer);

	int error = pad_request(pad, &writer, request);
	if (error)
		return error;
	list->reader = (struct wire_reader){ reply->data,
					     reply->data + reply->size, false };
	list->count = wire_number(&list->reader);
	return (size_t)list->count > reply->size ? malformed() : 0;
}

static int allocate(struct list *list, size_t items_size)
{
	size_t size = list->reader.end - list->reader.next;

	list->block = calloc(1, items_size + size + 1);
	if (!list->block)
		return fail(ENOMEM, "out of memory");
	list->reader.next = memcpy((char *)list->block + items_size,
				   list->reader.next, size);
	list->reader.end = list->reader.next + size;
	return 0;
}

static int finish(struct list *list)
{
	if (!list->reader.malformed)
		return list->count;
	free(list->block);
	list->block = NULL;
	return malformed();
}

int vpad_list_pads(struct vpad *pad, const char ***names)
{
	struct list list = { 0 };
	int result = fetch(pad, REQUEST_LIST_PADS, &list);

	if (!result &&
	    !(result = allocate(&list, list.count * sizeof(**names)))) {
		for (int i = 0; i < list.count; i++)
			((const char **)list.block)[i] =
				wire_string(&list.reader);
		result = finish(&list);
	}
	*names = list.block;
	return result;
}

static void read_binding(struct wire_reader *reader,
			 struct vpad_binding *binding)
{
	binding->control = wire_number(reader);
	binding->key = wire_string(reader);
	binding->value = wire_string(reader);
	binding->label = wire_string(reader);
	binding->option = wire_number(reader);
	binding->connected = wire_number(reader);
	binding->file = wire_string(reader);
	binding->line = wire_number(reader);
}

int vpad_list_bindings(struct vpad *pad, struct vpad_binding **bindings)
{
	struct list list = { 0 };
	int result = fetch(pad, REQUEST_LIST_BINDINGS, &list);

	if (!result &&
	    !(result = allocate(&list, list.count * sizeof(**bindings)))) {
		/* A reload may have added controls since the last update. */
		frame_learn_controls(&pad->frame, pad->segment);
		for (int i = 0; i < list.count; i++)
			read_binding(&list.reader,
				     (struct vpad_binding *)list.block + i);
		result = finish(&list);
	}
	*bindings = list.block;
	return result;
}

static void read_input(struct wire_reader *reader, struct vpad_input *input)
{
	input->type = wire_number(reader);
	input->code = wire_number(reader);
	input->name = wire_string(reader);
	input->label = wire_string(reader);
	input->needs_claim = wire_number(reader);
	input->bound = wire_number(reader);
	input->spins = wire_number(reader);
	input->value = wire_number(reader);
	if (input->type != EV_ABS)
		return;
	input->minimum = wire_number(reader);
	input->maximum = wire_number(reader);
	input->fuzz = wire_number(reader);
	input->flat = wire_number(reader);
	input->resolution = wire_number(reader);
}

static void read_device(struct wire_reader *reader, struct vpad_device *device)
{
	device->id = wire_number(reader);
	device->name = wire_string(reader);
	device->phys = wire_string(reader);
	device->uniq = wire_string(reader);
	device->path = wire_string(reader);
	device->recording = wire_number(reader);
	device->bus = wire_number(reader);
	device->vendor = wire_number(reader);
	device->product = wire_number(reader);
	device->version = wire_number(reader);
	device->properties = wire_number(reader);
	device->kinds = wire_number(reader);
	device->player = wire_number(reader);
	device->state = wire_number(reader);
	device->input_count = wire_number(reader);
}

static int read_devices(struct list *list)
{
	size_t inputs_left = (uint32_t)wire_number(&list->reader);

	if (inputs_left > (size_t)(list->reader.end - list->reader.next))
		return malformed();

	int error =
		allocate(list, list->count * sizeof(struct vpad_device) +
				       inputs_left * sizeof(struct vpad_input));
	if (error)
		return error;

	struct vpad_device *devices = list->block;
	struct vpad_input *input = (struct vpad_input *)(devices + list->count);
	for (int i = 0; i < list->count; i++) {
		read_device(&list->reader, &devices[i]);
		devices[i].inputs = input;
		list->reader.malformed |=
			(size_t)devices[i].input_count > inputs_left;
		for (int j = 0;
		     j < devices[i].input_count && !list->reader.malformed;
		     j++, inputs_left--)
			read_input(&list->reader, input++);
	}
	return finish(list);
}

int vpad_list_devices(struct vpad *pad, struct vpad_device **devices)
{
	struct list list = { 0 };
	int result = fetch(pad, REQUEST_LIST_DEVICES, &list);

	if (!result)
		result = read_devices(&list);
	*devices = list.block;
	return result;
}
