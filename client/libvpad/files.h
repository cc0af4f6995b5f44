/* Reads whole files, and knows where the socket and a user's files are. */
#pragma once

#include <stddef.h>

struct bytes {
	char *data;
	size_t size;
};

/*
 * Returns 0 with a NUL after the data, which the caller frees; -EFBIG past the
 * limit; or another negative errno.
 */
int file_read(const char *path, size_t limit, struct bytes *bytes);

/* ~/.config/vpad/ and the two joined, to be freed; NULL if there is no home. */
char *user_file_path(const char *name, const char *extension);

/* The path of the user's controller database, in the same way. */
char *user_database_path(void);

/* Lines that the environment adds to that database. */
const char *user_database_lines(void);

/* Where the daemon listens. */
const char *socket_path(void);
