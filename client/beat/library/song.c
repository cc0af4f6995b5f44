#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "beat/builtin/charts.h"
#include "beat/library/song.h"

#define FIRST_READ (128 << 10)

static bool has_extension(const char *name, const char *extension)
{
	const char *dot = strrchr(name, '.');

	return dot && strcasecmp(dot + 1, extension) == 0;
}

bool is_chart_name(const char *name)
{
	return has_extension(name, "bms") || has_extension(name, "bme") ||
	       has_extension(name, "bml") || has_extension(name, "pms");
}

/* Stops just past the limit. Returns NULL and sets errno on failure. */
static char *read_all(int fd, size_t *size)
{
	size_t room = 0;
	char *bytes = NULL;
	ssize_t length = 1;

	for (*size = 0; length > 0 && *size <= CHART_MAX_BYTES;
	     *size += length) {
		if (*size == room) {
			room = CLAMP(2 * room, FIRST_READ, CHART_MAX_BYTES + 1);
			bytes = reallocate(bytes, room, 1);
		}
		length = read(fd, bytes + *size, room - *size);
	}
	if (length >= 0)
		return bytes;
	free(bytes);
	return NULL;
}

static char *read_file(const char *path, size_t *size, struct problem *problem)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char *bytes = fd < 0 ? NULL : read_all(fd, size);

	if (!bytes) {
		fail(problem, "%s", strerror(errno));
	} else if (*size > CHART_MAX_BYTES) {
		fail(problem, "the file is larger than %d MiB",
		     CHART_MAX_BYTES >> 20);
		free(bytes);
		bytes = NULL;
	}
	if (fd >= 0)
		close(fd);
	return bytes;
}

static char *folder_of(const char *path)
{
	char *copy = copy_text(path), *folder = copy_text(dirname(copy));

	free(copy);
	return folder;
}

bool song_open(struct song *song, const char *path,
	       struct chart_request request, struct problem *problem)
{
	size_t size;
	char *bytes = builtin_chart(path, &size);
	bool built_in = bytes != NULL;

	*song = (struct song){ 0 };
	if (!built_in && !(bytes = read_file(path, &size, problem)))
		return false;
	request.pms = has_extension(path, "pms");
	song->chart = chart_parse(bytes, size, &request, problem);
	if (song->chart) {
		SHA256Data((const uint8_t *)bytes, size, song->hash);
		song->folder = built_in ? NULL : folder_of(path);
	}
	free(bytes);
	return song->chart != NULL;
}

void song_close(struct song *song)
{
	chart_free(song->chart);
	free(song->folder);
	*song = (struct song){ 0 };
}
