#include "config.h"

#include <errno.h>
#include <linux/sockios.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "access.h"
#include "hurry.h"
#include "quota.h"

enum {
	MAX_PER_PROCESS = 64,
	MAX_PER_USER = 256,
	MAX_CONNECTIONS = 2000, /* the kernel walks 2,048 robust futexes */
	FDS_PER_CONNECTION = 2,
	MAX_MEMORY_PER_USER = 256 << 20,
	/*
	 * Generous estimates, of parsed text and of bindings on a few devices.
	 */
	MEMORY_PER_TEXT_BYTE = 4,
	MEMORY_PER_SETTING = 1024,
};

/* A socket that is shut down, with our reply still in it. */
struct unread {
	struct unread *next;
	int fd;
	uid_t user;
};

static struct unread *unread;

static bool is_unread(int fd)
{
	int bytes = 0;

	ioctl(fd, SIOCOUTQ, &bytes);
	return bytes > 0;
}

void quota_close(const struct client *client)
{
	int fd = client->connection.watch.fd;
	struct unread *kept =
		client->mapper && is_unread(fd) ? malloc(sizeof(*kept)) : NULL;

	if (!kept) {
		hurried_close(fd);
		return;
	}
	shutdown(fd, SHUT_RDWR);
	*kept = (struct unread){ unread, fd, client->peer.uid };
	unread = kept;
}

/* Closes those that have been read by now. */
static int count_unread(uid_t user)
{
	int count = 0;

	for (struct unread **place = &unread, *kept; (kept = *place);) {
		if (is_unread(kept->fd)) {
			count += kept->user == user;
			place = &kept->next;
		} else {
			*place = kept->next;
			hurried_close(kept->fd);
			free(kept);
		}
	}
	return count;
}

/* Half of the descriptors are kept for devices. */
static int capacity(void)
{
	struct rlimit files = { 0 };

	getrlimit(RLIMIT_NOFILE, &files);
	return (int)MIN(files.rlim_cur / 2 / FDS_PER_CONNECTION,
			MAX_CONNECTIONS);
}

static bool evict(struct server *server)
{
	struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry) {
		if (access_refusal(server->access, client->peer.uid)) {
			client_destroy(client);
			return true;
		}
	}
	return false;
}

const char *quota_admit(struct server *server, struct ucred peer)
{
	int all = 0, of_user = count_unread(peer.uid), of_process = 0;
	const struct client *client;

	TAILQ_FOREACH(client, &server->clients, entry) {
		all++;
		of_user += client->peer.uid == peer.uid;
		of_process += peer.pid && client->peer.pid == peer.pid;
	}
	if (of_process >= MAX_PER_PROCESS)
		return "this process has reached vpadd's limit of 64 connections";
	if (of_user >= MAX_PER_USER)
		return "you have reached vpadd's limit of 256 connections; close some programs";
	if (all >= capacity() && !evict(server))
		return "vpadd has no descriptors left for another connection; close some programs";
	return NULL;
}

static size_t memory_of(const struct client *client)
{
	const struct pad *pad = client->plan.pad;

	return client->connection.body.size + client->connection.reply.size +
	       client->text_size * MEMORY_PER_TEXT_BYTE +
	       (size_t)(pad ? pad->setting_count : 0) * MEMORY_PER_SETTING;
}

void quota_enforce(struct server *server, uid_t user)
{
	struct client *client, *largest = NULL;
	size_t memory = 0;

	TAILQ_FOREACH(client, &server->clients, entry) {
		if (client->peer.uid != user)
			continue;
		memory += memory_of(client);
		if (!largest || memory_of(client) >= memory_of(largest))
			largest = client;
	}
	if (memory <= MAX_MEMORY_PER_USER)
		return;
	refuse(largest->connection.watch.fd, -ENOMEM,
	       "your programs' configurations are past vpadd's limit of 256 MiB of memory for one user");
	client_destroy(largest);
}
