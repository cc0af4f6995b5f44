#include "config.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "command.h"
#include "json.h"
#include "names.h"

static const char *const state_names[] = {
	[VPAD_DEVICE_IDLE] = "idle",	   [VPAD_DEVICE_OPEN] = "open",
	[VPAD_DEVICE_WAITING] = "waiting", [VPAD_DEVICE_GRABBED] = "grabbed",
	[VPAD_DEVICE_BUSY] = "busy",	   [VPAD_DEVICE_DENIED] = "denied",
};

static json_t *device_as_json(const struct vpad_device *device)
{
	json_t *kinds = json_array();
	char id[16];

	for (int i = 0; i < DEVICE_KIND_COUNT; i++)
		if (device->kinds & 1U << i)
			json_array_append_new(
				kinds, json_string(device_kind_names[i]));
	snprintf(id, sizeof(id), "%04x:%04x", device->vendor, device->product);
	return json_pack("{si ss ss so si ss ss ss ss sb}", "device",
			 device->id, "name", device->name, "id", id, "kinds",
			 kinds, "player", device->player, "state",
			 state_names[device->state], "path", device->path,
			 "phys", device->phys, "uniq", device->uniq,
			 "recording", device->recording);
}

static void print_as_json(const char **pads, int pad_count,
			  const struct device_list *devices)
{
	json_t *names = json_array(), *objects = json_array();

	for (int i = 0; i < pad_count; i++)
		json_array_append_new(names, json_string(pads[i]));
	for (int i = 0; i < devices->count; i++)
		json_array_append_new(objects,
				      device_as_json(&devices->items[i]));
	print_json(json_pack("{so so}", "pads", names, "devices", objects));
}

static void print_device(const struct vpad_device *device, int path_width)
{
	char kinds[48] = "";
	int used = 0;

	for (int i = 0; i < DEVICE_KIND_COUNT; i++)
		if (device->kinds & 1U << i)
			used += sprintf(kinds + used, "%s%s", used ? "," : "",
					device_kind_names[i]);
	if (device->player)
		sprintf(kinds + used, "%d", device->player);
	printf("  %-*s  %04x:%04x  %-14s  %-7s  %s\n", path_width, device->path,
	       device->vendor, device->product, kinds,
	       state_names[device->state], device->name);
}

static void print_as_text(const char **pads, int pad_count,
			  const struct device_list *devices)
{
	bool denied = false;
	int width = 0;

	for (int i = 0; i < devices->count; i++)
		width = MAX(width, (int)strlen(devices->items[i].path));
	puts("Pads:");
	for (int i = 0; i < pad_count; i++)
		printf("  %s\n", pads[i]);
	puts(devices->count ? "Devices:" : "Devices: none");
	for (int i = 0; i < devices->count; i++) {
		print_device(&devices->items[i], width);
		denied |= devices->items[i].state == VPAD_DEVICE_DENIED;
	}
	if (denied)
		printf("\nvpadd has no permission to read a denied device.\n%s\n",
		       denied_advice);
}

static int list(int argc, char **argv)
{
	bool json = false, only_pads = false;
	const struct flag flags[] = { { "json", .given = &json },
				      { "pads", .given = &only_pads },
				      { 0 } };
	struct device_list devices = { 0 };
	const char **pads;

	parse_arguments(argc, argv, flags, 0, 0);

	struct vpad *pad = open_pad(NULL);
	int pad_count = must(vpad_list_pads(pad, &pads));
	if (!only_pads)
		devices = list_devices(pad);
	if (json)
		print_as_json(pads, pad_count, &devices);
	else if (!only_pads)
		print_as_text(pads, pad_count, &devices);
	else
		for (int i = 0; i < pad_count; i++)
			puts(pads[i]);
	free(devices.items);
	free(pads);
	vpad_close(pad);
	return EXIT_SUCCESS;
}

const struct command list_command = {
	"list",
	"[--pads] [--json]",
	"List the pads and the devices",
	"  --pads  print only the pads' names\n"
	"  --json  print one JSON object\n",
	list,
};
