/*
 * Lines of moves, then a zero byte, then two bytes for each thing that happens.
 */
#include "config.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "../unit/bout.h"
#include "common/macros.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void act(struct vpad_commands *commands, int64_t time_ns, int action)
{
	int value = action % 16;
	div_t cell = div(value - 1, 3);
	struct vpad_event event = {
		.time_ns = time_ns,
		.type = action / 16 % 2 ? VPAD_EVENT_RELEASE : VPAD_EVENT_PRESS,
		.control = value,
		.x = cell.rem - 1,
		.y = cell.quot - 1,
		.direction = value,
		.forced = action >= 224,
	};

	if (action / 32 % 2) {
		event.type = VPAD_EVENT_MOVE;
		event.control = BOUT_STICK + action / 16 % 2;
	}
	if (action == 15)
		event.type = VPAD_EVENT_GAP;
	if (value == 14)
		vpad_command_face(commands, time_ns, action & 16);
	if (value == 13)
		vpad_command_pause(commands, time_ns, action & 16 ? NEVER : 0);
	if (value == 12)
		vpad_command_advance(commands, time_ns);
	vpad_command_feed(commands, &event);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct vpad_commands *commands = bout_matcher();
	char *text = strndup((const char *)data, size), *rest = text;
	size_t at = strlen(text) + 1;
	const char *moves[8];
	int count = 0;
	int64_t time_ns = 0;
	struct vpad_match match;
	struct vpad_miss miss;

	while (rest && count < (int)ARRAY_LENGTH(moves)) {
		moves[count] = strsep(&rest, "\n");
		if (vpad_command_add(commands, moves[count]) >= 0)
			count++;
		else
			assert(!strncmp(vpad_error(), "column ", 7));
	}
	for (; at + 1 < size; at += 2) {
		time_ns += (data[at] - 4) * 2 * NS_PER_MS;
		act(commands, time_ns, data[at + 1]);
		while (vpad_command_take(commands, &match)) {
			assert(match.move < count);
			vpad_command_open_link(commands, &match, time_ns,
					       NEVER);
		}
	}
	vpad_command_advance(commands, NEVER);
	if (vpad_command_near_miss(commands, INT64_MIN, &miss))
		assert(miss.offset >= 0 && miss.length > 0 &&
		       miss.offset + miss.length <=
			       (int)strlen(moves[miss.move]));
	vpad_command_free(commands);
	free(text);
	return 0;
}
