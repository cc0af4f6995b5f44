#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "protocol.h"

static int read_all(int fd, size_t limit, struct bytes *bytes)
{
	for (size_t room = 0;;) {
		if (bytes->size == room) {
			room = room ? 4 * room : 16384;

			char *larger = realloc(bytes->data, room + 1);
			if (!larger)
				return -ENOMEM;
			bytes->data = larger;
		}

		ssize_t got = TEMP_FAILURE_RETRY(read(
			fd, bytes->data + bytes->size, room - bytes->size));
		if (got < 0)
			return -errno;
		bytes->size += got;
		bytes->data[bytes->size] = '\0';
		if (bytes->size > limit)
			return -EFBIG;
		if (!got)
			return 0;
	}
}

int file_read(const char *path, size_t limit, struct bytes *bytes)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	*bytes = (struct bytes){ 0 };
	if (fd < 0)
		return -errno;

	int error = read_all(fd, limit, bytes);
	close(fd);
	if (error) {
		free(bytes->data);
		*bytes = (struct bytes){ 0 };
	}
	return error;
}

char *user_file_path(const char *name, const char *extension)
{
	const char *base = secure_getenv("XDG_CONFIG_HOME"), *folder = "";
	char *path;

	if (!base || *base != '/') {
		base = secure_getenv("HOME");
		folder = "/.config";
	}
	if (!base || !*base ||
	    asprintf(&path, "%s%s/vpad/%s%s", base, folder, name, extension) <
		    0)
		return NULL;
	return path;
}

char *user_database_path(void)
{
	const char *path = secure_getenv("SDL_GAMECONTROLLERCONFIG_FILE");

	return path && *path ? strdup(path)
			     : user_file_path("gamecontrollerdb", ".txt");
}

const char *user_database_lines(void)
{
	const char *lines = secure_getenv("SDL_GAMECONTROLLERCONFIG");

	return lines ? lines : "";
}

const char *socket_path(void)
{
	const char *path = secure_getenv("VPAD_SOCKET");

	return path && *path ? path : DEFAULT_SOCKET;
}
