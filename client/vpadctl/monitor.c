#include "config.h"

#include <string.h>
#include <sys/param.h>

#include "command.h"
#include "history.h"
#include "meter.h"
#include "panel.h"
#include "screen.h"

enum {
	FIGURES_WIDTH = 47,
	LEAST_EVENT_ROWS = 2,
};

/* A device that we hear from. */
struct source {
	int id;
	struct meter meter;
	struct source *next;
};

struct monitor {
	struct vpad *pad;
	const char *name; /* NULL to show a device's own inputs */
	struct device_list devices;
	struct source
		*sources; /* the one that last had a key pressed is first */
	struct panel panel;
	struct history history;
	char refusal[256];
};

static struct source **find_source(struct monitor *monitor, int id)
{
	struct source **place = &monitor->sources;

	while (*place && (*place)->id != id)
		place = &(*place)->next;
	return place;
}

static void add_source(struct monitor *monitor,
		       const struct vpad_device *device)
{
	struct source **place = find_source(monitor, device->id);

	if (*place)
		return;
	*place = must_have(calloc(1, sizeof(**place)));
	(*place)->id = device->id;
	for (int i = 0; i < device->input_count; i++)
		if (input_is_axis(&device->inputs[i]))
			(*place)->meter.axes[device->inputs[i].code] =
				device->inputs[i].value;
}

static void relist(struct monitor *monitor)
{
	struct device_list list;

	if ((list.count = vpad_list_devices(monitor->pad, &list.items)) < 0)
		list.count = 0;
	free(monitor->devices.items);
	monitor->devices = list;
	for (struct source **place = &monitor->sources, *source;
	     (source = *place);) {
		if (find_device(&list, source->id)) {
			place = &source->next;
		} else {
			*place = source->next;
			free(source);
		}
	}
	for (int i = 0; i < list.count; i++)
		if (list.items[i].state != VPAD_DEVICE_IDLE)
			add_source(monitor, &list.items[i]);
}

static void measure(struct monitor *monitor, const struct vpad_event *event,
		    const struct vpad_input *input)
{
	struct source **place = find_source(monitor, event->device),
		      *source = *place;

	if (!source)
		return;
	meter_feed(&source->meter, event);
	if (input && (input_is_key(input) || input_side(input, event->value))) {
		*place = source->next;
		source->next = monitor->sources;
		monitor->sources = source;
	}
}

static void take_event(struct monitor *monitor, const struct vpad_event *event)
{
	const struct vpad_device *device =
		find_device(&monitor->devices, event->device);
	history_add(&monitor->history, monitor->pad, event, device);
	if (event->type == VPAD_EVENT_RAW)
		measure(monitor, event,
			find_input(device, event->input_type,
				   event->input_code));
	if (event->type == VPAD_EVENT_UNCLAIM || event->type == VPAD_EVENT_GAP)
		for (struct source *source = monitor->sources; source;
		     source = source->next)
			meter_let_go(&source->meter);
	if (event->type == VPAD_EVENT_DISCONNECT ||
	    event->type == VPAD_EVENT_GAP)
		relist(monitor);
}

static void update(struct monitor *monitor)
{
	bool arrived = false;
	int count;

	vpad_update(monitor->pad);

	const struct vpad_event *events = vpad_events(monitor->pad, &count);
	for (int i = 0; i < count; i++)
		arrived |= events[i].type == VPAD_EVENT_CONNECT;
	if (arrived)
		relist(monitor);
	for (int i = 0; i < count; i++)
		take_event(monitor, &events[i]);
	if (!vpad_connected(monitor->pad) && monitor->devices.count)
		relist(monitor);
	panel_update(&monitor->panel, monitor->pad);
}

/* A keyboard has too many keys to show any but those that are down. */
static int draw_inputs(const struct monitor *monitor, int top, int bottom)
{
	const struct source *source = monitor->sources;
	struct flow flow = { .y = top, .bottom = bottom - 1 };

	if (!source)
		return top;

	const struct vpad_device *device =
		find_device(&monitor->devices, source->id);
	for (int i = 0; i < device->input_count; i++) {
		const struct vpad_input *input = &device->inputs[i];

		if (input_is_key(input) &&
		    (!input->needs_claim || source->meter.down[input->code]))
			flow_button(&flow, input->name,
				    source->meter.down[input->code]);
	}
	flow = (struct flow){ .y = MAX(flow_finish(&flow), top + 1),
			      .bottom = bottom - 1 };
	for (int i = 0; i < device->input_count; i++) {
		const struct vpad_input *input = &device->inputs[i];
		char value[16];

		if (!input_is_axis(input) || input->needs_claim)
			continue;
		snprintf(value, sizeof(value), "%d",
			 source->meter.axes[input->code]);
		flow_bar(&flow, input->name,
			 input_level(input, source->meter.axes[input->code]),
			 value);
	}
	return flow_finish(&flow);
}

static void draw_device(int y, const struct vpad_device *device,
			const struct meter *meter, int x)
{
	double period, jitter;

	ink(INK_PLAIN);
	terminal_text(y, 2, x - 3, device->name);
	if (device->state == VPAD_DEVICE_DENIED ||
	    device->state == VPAD_DEVICE_BUSY) {
		screen_print(y, x, INK_WARNING,
			     "cannot be read; see 'vpadctl doctor'");
		return;
	}
	if (meter_rate(meter, &period, &jitter))
		screen_print(y, x, INK_PLAIN, "%5.0f Hz %5.2f ms",
			     NS_PER_SECOND / period, jitter / NS_PER_MS);
	else
		screen_print(y, x, INK_FAINT, "%8s %8s", "-", "-");
	screen_print(y, x + 19, INK_PLAIN, "%3d, most %d", meter->held,
		     meter->most_held);
	x = screen_print(y, x + 33, meter->chatter ? INK_WARNING : INK_PLAIN,
			 "%d", meter->chatter);
	for (int i = 0; meter->chatter && i < device->input_count; i++)
		if (input_is_key(&device->inputs[i]) &&
		    device->inputs[i].code == meter->chatter_code)
			screen_print(y, x, INK_WARNING, " %s",
				     device->inputs[i].name);
}

static int draw_devices(const struct monitor *monitor, int y, int bottom)
{
	int x = MAX(MIN(COLS - FIGURES_WIDTH, 48), 12);

	screen_rule(y, "Devices");
	screen_print(y, x + 3, INK_TITLE, " rate ");
	screen_print(y, x + 10, INK_TITLE, " jitter ");
	screen_print(y, x + 20, INK_TITLE, " keys held ");
	screen_print(y++, x + 32, INK_TITLE, " chatter ");
	if (!monitor->sources)
		screen_print(y++, 2, INK_FAINT, "None. Plug in a controller.");
	for (const struct source *source = monitor->sources;
	     source && y < bottom; source = source->next)
		draw_device(y++, find_device(&monitor->devices, source->id),
			    &source->meter, x);
	return y;
}

static void draw_title(const struct monitor *monitor)
{
	const struct source *first = monitor->name ? NULL : monitor->sources;
	const char *hint = !vpad_connected(monitor->pad)
				   ? "vpadd has gone; waiting   q quit"
			   : vpad_claimed(monitor->pad)
				   ? "Esc gives the keyboard back"
				   : "k keyboard   r reset   q quit";

	screen_rule(0, monitor->name ? monitor->name
		       : first ? find_device(&monitor->devices, first->id)->name
			       : "vpad");
	screen_print(0, MAX(COLS - (int)strlen(hint) - 3, 12), INK_PLAIN,
		     " %s ", hint);
}

static void draw(const struct monitor *monitor)
{
	int device_rows = 0, y = 1;

	for (const struct source *source = monitor->sources; source;
	     source = source->next)
		device_rows++;
	device_rows = MAX(MIN(device_rows, LINES / 5), 1);
	erase();
	draw_title(monitor);
	if (*monitor->refusal && !vpad_claimed(monitor->pad))
		screen_print(y++, 1, INK_FAINT, "Joysticks only: %s",
			     monitor->refusal);

	int bottom = LINES - device_rows - LEAST_EVENT_ROWS - 2;
	y = monitor->name ? panel_draw(&monitor->panel, monitor->pad, y, bottom)
			  : draw_inputs(monitor, y, bottom);
	y = draw_devices(monitor, y, y + 1 + device_rows);
	screen_rule(y, "Events");
	history_draw(&monitor->history, y + 1, LINES);
}

static void claim(struct monitor *monitor)
{
	snprintf(monitor->refusal, sizeof(monitor->refusal), "%s",
		 vpad_claim(monitor->pad, true) ? vpad_error() : "");
}

static void forget_sources(struct monitor *monitor)
{
	for (struct source *source; (source = monitor->sources); free(source))
		monitor->sources = source->next;
}

/* Returns false to quit. */
static bool take_keys(struct monitor *monitor)
{
	for (uint32_t key; (key = screen_key());) {
		if (key == 'q' || key == TERMINAL_ESCAPE)
			return false;
		if (key == 'k')
			claim(monitor);
		if (key == 'r') {
			monitor->history.count = 0;
			forget_sources(monitor);
			relist(monitor);
		}
	}
	return true;
}

static int run_monitor(int argc, char **argv)
{
	static struct monitor monitor;
	bool no_keyboard = false, mouse = false;
	const struct flag flags[] = { { "no-keyboard", .given = &no_keyboard },
				      { "mouse", .given = &mouse },
				      { 0 } };

	monitor.name = *parse_arguments(argc, argv, flags, 0, 1);
	monitor.history.start_ns = vpad_now();
	monitor.pad = open_pad(monitor.name);
	screen_start();
	must(vpad_watch_devices(
		monitor.pad, VPAD_WATCH_RAW | (mouse ? VPAD_WATCH_MICE : 0)));
	if (!no_keyboard)
		claim(&monitor);
	relist(&monitor);
	do {
		update(&monitor);
		draw(&monitor);
		screen_pause();
	} while (take_keys(&monitor));
	terminal_stop();
	forget_sources(&monitor);
	free(monitor.devices.items);
	free(monitor.panel.lights);
	vpad_close(monitor.pad);
	return EXIT_SUCCESS;
}

const struct command monitor_command = {
	"monitor",
	"[--no-keyboard] [--mouse] [PAD]",
	"See a pad and its devices live",
	"With no PAD it shows the inputs of the device last used. It takes the keyboard\n"
	"from the desktop until Escape; q then quits.\n"
	"\n"
	"  --no-keyboard  leave the keyboard alone\n"
	"  --mouse        take the mouse with the keyboard\n",
	run_monitor,
};
