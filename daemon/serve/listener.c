#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "access.h"
#include "hurry.h"
#include "listener.h"
#include "log.h"
#include "quota.h"
#include "service.h"

static struct watch watch;
static const char *own_path;
/* Given up when descriptors run out, to tell the newcomer so. */
static int spare = -1;
/* If even that fails, the newcomer waits, and must not make us spin. */
static struct timer pause_timer;

static void resume(void *data)
{
	loop_change(&watch, EPOLLIN);
}

static int accept_one(void)
{
	return accept4(watch.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

static void turn_away(int error)
{
	close(spare);

	int fd = accept_one();
	if (fd >= 0) {
		refuse(fd, error,
		       "vpadd has run out of descriptors; close some programs");
		hurried_close(fd);
	} else {
		loop_change(&watch, 0);
		timer_set(&pause_timer, loop_now() + 100 * NS_PER_MS);
	}
	spare = fcntl(watch.fd, F_DUPFD_CLOEXEC, 0);
	log_error("cannot take a client: %s", strerror(-error));
}

static void admit(struct server *server, int fd, struct ucred peer)
{
	access_follow(server->access, true);

	const char *reason = access_refusal(server->access, peer.uid);
	int error = -EACCES;

	if (!reason) {
		reason = quota_admit(server, peer);
		error = -EMFILE;
	}
	if (!reason) {
		client_create(server, fd, peer);
		return;
	}
	log_info("refused user %u: %s", peer.uid, reason);
	refuse(fd, error, reason);
	hurried_close(fd);
}

static void on_connection(void *data)
{
	struct ucred peer;
	socklen_t size = sizeof(peer);
	int fd = accept_one();

	if (fd < 0) {
		if (errno == EMFILE || errno == ENFILE)
			turn_away(-errno);
	} else if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size)) {
		hurried_close(fd);
	} else {
		admit(data, fd, peer);
		server_review(data);
	}
}

static bool is_abandoned(const struct sockaddr_un *address)
{
	struct stat status;
	int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
	bool abandoned = !lstat(address->sun_path, &status) &&
			 S_ISSOCK(status.st_mode) &&
			 connect(probe, address, sizeof(*address)) &&
			 errno == ECONNREFUSED;

	close(probe);
	return abandoned;
}

/* Anyone may connect, so that a refusal can say why. */
static int make_socket(const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	char folder[sizeof(address.sun_path)];

	if (strlen(path) >= sizeof(address.sun_path))
		return -ENAMETOOLONG;
	memcpy(address.sun_path, path, strlen(path));
	memcpy(folder, address.sun_path, sizeof(folder));
	if (mkdir(dirname(folder), 0755) && errno != EEXIST)
		return -errno;
	if (is_abandoned(&address))
		unlink(path);

	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	mode_t mask = umask(0111);
	bool failed = fd < 0 || bind(fd, &address, sizeof(address)) ||
		      listen(fd, SOMAXCONN);

	umask(mask);
	return failed ? -errno : fd;
}

bool listener_start(struct server *server, const char *path)
{
	int fd = service_socket();

	if (fd < 0 && (fd = make_socket(path)) >= 0)
		own_path = path;
	watch = (struct watch){ fd, on_connection, server };

	int error = fd < 0 ? fd : loop_add(&watch, EPOLLIN);
	if (error || (error = timer_init(&pause_timer, resume, NULL))) {
		log_error("cannot listen on %s: %s; %s", path, strerror(-error),
			  error == -EADDRINUSE
				  ? "is another vpadd running?"
				  : "choose another path with --socket");
		return false;
	}
	fcntl(fd, F_SETFL, O_NONBLOCK);
	spare = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	log_info("listening on %s", own_path ? path : "the service's socket");
	return true;
}

void listener_stop(void)
{
	if (own_path)
		unlink(own_path);
}
