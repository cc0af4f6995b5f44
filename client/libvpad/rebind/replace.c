#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "failure.h"
#include "replace.h"

enum {
	MAX_LINKS = 40,
};

/* Unlike realpath(), this follows a link to a file that is not there yet. */
static int follow_links(char path[PATH_MAX])
{
	for (int i = 0; i < MAX_LINKS; i++) {
		char target[PATH_MAX];
		ssize_t length = readlink(path, target, sizeof(target));

		if (length <= 0)
			return 0;

		char *name = *target == '/' ? path : basename(path);
		if (name - path + length >= PATH_MAX)
			return -ENAMETOOLONG;
		memcpy(name, target, length);
		name[length] = '\0';
	}
	return -ELOOP;
}

static int open_folder(const char *path)
{
	char folder[PATH_MAX] = ".";

	for (const char *slash = strchr(path, '/'); slash;
	     slash = strchr(slash + 1, '/')) {
		snprintf(folder, sizeof(folder), "%.*s",
			 (int)(slash - path + 1), path);
		if (access(folder, F_OK) && mkdir(folder, 0700) &&
		    errno != EEXIST)
			return -errno;
	}

	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return fd < 0 ? -errno : fd;
}

/* Takes the descriptor. */
static int fill(int fd, const struct stat *old, struct bytes text)
{
	FILE *out = fdopen(fd, "w");
	int error = 0;

	if (!out) {
		close(fd);
		return -ENOMEM;
	}
	/* Only root can give a file away, and only root needs to. */
	if ((old && fchown(fd, old->st_uid, old->st_gid) && !geteuid()) ||
	    (old && fchmod(fd, old->st_mode & ALLPERMS)) ||
	    fwrite(text.data, 1, text.size, out) != text.size || fflush(out) ||
	    fsync(fd))
		error = -errno;
	return fclose(out) && !error ? -errno : error;
}

static int write_over(int folder, const char *name, struct bytes text)
{
	struct stat old;
	bool exists = !fstatat(folder, name, &old, 0);
	char draft[64];

	/* A rename would get round a file's being read-only. */
	if (exists && faccessat(folder, name, W_OK, 0))
		return -errno;
	if (exists && !S_ISREG(old.st_mode))
		return -EINVAL;
	snprintf(draft, sizeof(draft), ".vpad-%d-%llx", getpid(),
		 (long long)clock_now());

	int fd = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
			exists ? 0600 : 0666);
	if (fd < 0)
		return -errno;

	int error = fill(fd, exists ? &old : NULL, text);
	if (!error && renameat(folder, draft, folder, name))
		error = -errno;
	if (error)
		unlinkat(folder, draft, 0);
	else
		fsync(folder);
	return error;
}

static int cannot_save(const char *path, int error)
{
	return fail(-error, "cannot save %s: %s", path, strerror(-error));
}

int file_replace(const char *path,
		 int (*make)(const char *path, struct bytes *text, void *data),
		 void *data)
{
	char real[PATH_MAX];
	struct bytes text = { 0 };
	int error = snprintf(real, sizeof(real), "%s", path) < PATH_MAX
			    ? follow_links(real)
			    : -ENAMETOOLONG;
	int folder = error ? error : open_folder(real);

	if (folder < 0)
		return cannot_save(path, folder);
	flock(folder, LOCK_EX);
	error = make(path, &text, data);
	if (!error && (error = write_over(folder, basename(real), text)))
		cannot_save(path, error);
	free(text.data);
	close(folder);
	return error;
}
