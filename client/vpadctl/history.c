#include "config.h"

#include <string.h>
#include <sys/param.h>

#include "history.h"
#include "screen.h"

enum {
	TIME_WIDTH = 9,
	WHAT_WIDTH = 26,
	SOURCE_WIDTH = 20,
	/* A stick and a trigger may move together, and each keeps one line. */
	MOTION_LINES = 4,
};

static struct history_line *line_for(struct history *history, int topic)
{
	for (unsigned back = 1;
	     topic && back <= MIN(history->count, MOTION_LINES); back++) {
		struct history_line *line =
			&history->lines[(history->count - back) % HISTORY_SIZE];

		if (line->topic == topic)
			return line;
		if (!line->topic)
			break;
	}
	return &history->lines[history->count++ % HISTORY_SIZE];
}

static bool describe_raw(struct history_line *line, const struct vpad *pad,
			 const struct vpad_event *event,
			 const struct vpad_input *input)
{
	if (!input || input->bound)
		return false;

	int half = input_side(input, event->value);
	if (input_is_key(input) ? !event->value : !half)
		return false;
	if (!input_is_key(input))
		line->topic =
			-(event->device << 12 | input->type << 8 | input->code);
	line->unbound = vpad_control_count(pad);
	snprintf(line->what, sizeof(line->what),
		 input_is_key(input) ? "%spress" : "%smove %d",
		 line->unbound ? "unbound " : "", event->value);
	spell_source(input, half, line->source);
	return true;
}

static void describe_mapped(struct history_line *line, const struct vpad *pad,
			    struct vpad_event event,
			    const struct vpad_input *input)
{
	char text[512];

	event.device_name = NULL;
	vpad_format_event(pad, &event, text, sizeof(text));

	const char *what = strchr(text, ' ') + 1;
	snprintf(line->what, sizeof(line->what), "%.127s",
		 what + (event.control < 0 ? strlen("- ") : 0));
	if (event.type == VPAD_EVENT_MOVE)
		line->topic = event.control + 1;
	if (input)
		spell_source(input, 0, line->source);
}

void history_add(struct history *history, const struct vpad *pad,
		 const struct vpad_event *event,
		 const struct vpad_device *device)
{
	const struct vpad_input *input =
		find_input(device, event->input_type, event->input_code);
	struct history_line line = { .time_ns = event->time_ns };

	if (event->type != VPAD_EVENT_RAW)
		describe_mapped(&line, pad, *event, input);
	else if (!describe_raw(&line, pad, event, input))
		return;
	snprintf(line.device, sizeof(line.device), "%s",
		 event->device_name ? event->device_name
		 : device	    ? device->name
				    : "");
	*line_for(history, line.topic) = line;
}

void history_draw(const struct history *history, int top, int bottom)
{
	int shown = MIN((int)MIN(history->count, HISTORY_SIZE), bottom - top);
	int what_width = MAX(WHAT_WIDTH, MIN(COLS / 3, 40));

	for (int i = 0; i < shown; i++) {
		const struct history_line *line =
			&history->lines[(history->count - 1 - i) %
					HISTORY_SIZE];
		int x = TIME_WIDTH + 2;

		screen_print(top + i, 0, INK_FAINT, "%*.3f", TIME_WIDTH,
			     (double)(line->time_ns - history->start_ns) /
				     NS_PER_SECOND);
		ink(line->unbound ? INK_WARNING : INK_PLAIN);
		terminal_text(top + i, x, what_width, line->what);
		x += what_width + 1;
		x = MAX(x + SOURCE_WIDTH,
			x + terminal_text(top + i, x, COLS, line->source));
		screen_print(top + i, x + 1, INK_FAINT, "%s", line->device);
	}
}
