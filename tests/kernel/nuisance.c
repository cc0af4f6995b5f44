/*
 * A client that takes more than its share of vpadd, in one of several ways. It
 * prints a line once it is at it, and goes on until it is killed.
 */
#include "config.h"

#include <err.h>
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/macros.h"
#include "protocol.h"
#include "wire.h"

static void announce(const char *state)
{
	puts(state);
	fflush(stdout);
}

static int dial(void)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int fd = socket(AF_UNIX, SOCK_STREAM, 0);

	strncpy(address.sun_path, socket_path(), sizeof(address.sun_path) - 1);
	if (fd < 0 || connect(fd, &address, sizeof(address)))
		err(1, "cannot connect");
	return fd;
}

static void await(int fd, short events)
{
	poll(&(struct pollfd){ fd, events, 0 }, 1, -1);
}

static bool send_request(int fd, enum request request, const char *text)
{
	struct wire_writer writer;

	wire_start(&writer);
	if (request == REQUEST_OPEN) {
		wire_put_string(&writer, "beat");
		for (int i = 0; i < 3; i++)
			wire_put_number(&writer, 0);
	}
	wire_put_string(&writer, text);
	for (int i = 0; i < 5; i++)
		wire_put_string(&writer, "");

	struct bytes message = wire_finish(&writer, request);
	bool sent = write(fd, message.data, message.size) > 0;

	free(message.data);
	return sent;
}

static bool ask(int fd, enum request request, const char *text)
{
	char reply[4096];

	return send_request(fd, request, text) &&
	       read(fd, reply, sizeof(reply)) > 0;
}

/* Takes the claim again whenever it is lost, and says how each try ended. */
static void reclaim(void)
{
	struct vpad *pad;

	if (vpad_open("beat", NULL, &pad))
		errx(1, "%s", vpad_error());
	for (int last = 1;; vpad_update(pad)) {
		int error = vpad_claimed(pad) ? last : vpad_claim(pad, true);

		if (error != last)
			announce(error ? vpad_error() : "claimed");
		last = error;
		vpad_wait(pad, 20 * NS_PER_MS);
	}
}

/* Keeps all the connections it can get, from many processes. */
static void connections(void)
{
	for (int process = 0; process < 40; process++) {
		for (int i = 0; i < 60; i++)
			ask(dial(), REQUEST_OPEN, "");
		if (fork())
			return;
	}
	announce("busy");
}

/* Promises the largest message on each connection, and stops a byte short. */
static void memory(void)
{
	static char body[MAX_MESSAGE_SIZE - 1];
	struct message_header header = { PROTOCOL_MAGIC, REQUEST_OPEN,
					 MAX_MESSAGE_SIZE };

	for (int i = 0; i < 40; i++) {
		int fd = dial();

		if (write(fd, &header, sizeof(header)) > 0 &&
		    write(fd, body, sizeof(body)) < 0 && errno != EPIPE)
			warn("write");
	}
	announce("busy");
}

/* Descriptors that we never receive count against the sender's limit. */
static void unread(void)
{
	for (int i = 0; i < 1000; i++) {
		int fd = dial();

		send_request(fd, REQUEST_OPEN, "");
		await(fd, POLLIN);
		shutdown(fd, SHUT_RDWR);
	}
	announce("busy");
}

static void knock(void)
{
	announce("busy");
	for (;;)
		close(dial());
}

/* Connects now, and after SIGUSR1 asks for reloads without pause. */
static void reloads(void)
{
	int fds[60];
	sigset_t start;

	sigemptyset(&start);
	sigaddset(&start, SIGUSR1);
	sigprocmask(SIG_BLOCK, &start, NULL);
	for (size_t i = 0; i < ARRAY_LENGTH(fds); i++)
		if (!ask(fds[i] = dial(), REQUEST_OPEN, ""))
			errx(1, "refused");
	announce("connected");
	sigwaitinfo(&start, NULL);
	for (size_t i = 0;; i = (i + 1) % ARRAY_LENGTH(fds))
		if (ask(fds[i], REQUEST_RELOAD, "") && !i)
			announce("busy");
}

/* A loopback socket whose last close() sleeps for an hour. */
static int slow_socket(void)
{
	static const char filler[1 << 16];
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_addr = { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);
	struct linger linger = { true, 3600 };
	int listener = socket(AF_INET, SOCK_STREAM, 0);
	int fd = socket(AF_INET, SOCK_STREAM, 0);

	if (bind(listener, &address, size) || listen(listener, 1) ||
	    getsockname(listener, &address, &size) ||
	    connect(fd, &address, size) ||
	    setsockopt(fd, SOL_SOCKET, SO_LINGER, &linger, sizeof(linger)))
		err(1, "loopback");
	while (send(fd, filler, sizeof(filler), MSG_DONTWAIT) > 0)
		;
	return fd;
}

/* Leaves the daemon, which must be stopped meanwhile, its last reference. */
static void linger(void)
{
	int slow = slow_socket();
	union {
		char bytes[CMSG_SPACE(sizeof(slow))];
		struct cmsghdr header;
	} control = { .header = { CMSG_LEN(sizeof(slow)), SOL_SOCKET,
				  SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ "", 1 },
				  .msg_iovlen = 1,
				  .msg_control = &control,
				  .msg_controllen = sizeof(control) };

	memcpy(CMSG_DATA(&control.header), &slow, sizeof(slow));
	if (sendmsg(dial(), &message, 0) < 0)
		err(1, "sendmsg");
	close(slow);
	announce("busy");
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} ways[] = {
		{ "reclaim", reclaim }, { "connections", connections },
		{ "memory", memory },	{ "unread", unread },
		{ "knock", knock },	{ "reloads", reloads },
		{ "linger", linger },
	};
	struct rlimit files = { 4096, 4096 };

	setrlimit(RLIMIT_NOFILE, &files);
	signal(SIGPIPE, SIG_IGN);
	for (size_t i = 0; argc == 2 && i < ARRAY_LENGTH(ways); i++) {
		if (strcmp(argv[1], ways[i].name) == 0) {
			ways[i].run();
			return pause();
		}
	}
	errx(2, "name one way");
}
