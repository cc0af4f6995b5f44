#include "config.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "trace.h"
#include "traced.h"

static const char config[] =
	"[device d]\nname = *pad*\n"
	"[pad p]\n"
	"a = KEY_A, d:button1, joystick1:south, mouse:REL_WHEEL+\n"
	"s.cw = KEY_S, joystick:ABS_Y-, joystick:dpup\n"
	"t.spin = joystick:ABS_X, joystick:rightx, mouse:REL_X\n"
	"m.x = joystick:leftx, mouse:REL_X\n"
	"m.y = joystick:lefty\n"
	"m.left = joystick:dpleft\n"
	"g.axis = joystick:lefttrigger, joystick:ABS_RZ~\n";

static const char recording[] =
	"N: A pad\nI: 3 1234 5678 111\n"
	"B: 1 0 0 0 c0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n"
	"B: 1 0 0 0 0 0 0 ff 7f\nB: 2 3 1\n"
	"A: 0 0 255 0 0\nA: 1 -2147483648 2147483647 0 0\nA: 2 0 0 0 0\n"
	"A: 10 -1 1 0 0\nA: 11 -1 1 0 0\n"
	"E: 1 1 1e 1\nE: 1 1 130 1\nE: 1 3 0 9\nE: 1 3 10 -1\nE: 1 0 0 0\n"
	"E: 1.002 1 1e 0\nE: 1.002 3 0 200\nE: 1.002 2 8 1\nE: 1.002 0 0 0\n"
	"E: 2 3 1 -2147483648\nE: 2 3 2 7\nE: 2 2 0 -9\nE: 2 0 0 0\n";

struct text_file {
	const void *data;
	size_t size;
	int fd;
	char path[32];
};

static void save(struct text_file *file)
{
	file->fd = memfd_create("input", 0);
	if (write(file->fd, file->data, file->size) != (ssize_t)file->size)
		abort();
	snprintf(file->path, sizeof(file->path), "/proc/self/fd/%d", file->fd);
}

void trace_with(enum input_role role, const uint8_t *data, size_t size)
{
	struct text_file files[] = {
		[AS_CONFIG] = { .data = config, .size = strlen(config) },
		[AS_RECORDING] = { .data = recording,
				   .size = strlen(recording) },
		[AS_DATABASE] = { .data = "" },
	};
	struct report report = { .out = stderr, .limit = 20, .warn = true };
	struct layers layers = { 0 };

	files[role] = (struct text_file){ .data = data, .size = size };
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		save(&files[i]);
	setenv("SDL_GAMECONTROLLERCONFIG_FILE", files[AS_DATABASE].path, 1);
	layers_load(&layers, files[AS_CONFIG].path, &report);

	bool traced =
		trace(&layers, "p",
		      (const char *[]){ files[AS_RECORDING].path }, 1, &report);

	/* A failure always says why. */
	if (!traced && !report.errors)
		abort();
	layers_clear(&layers);
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		close(files[i].fd);
}
