#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "channel.h"
#include "common/clock.h"
#include "failure.h"

#define PATIENCE (10 * NS_PER_SECOND)

void channel_init(struct channel *channel)
{
	*channel = (struct channel){ .fd = -1 };
	for (int i = 0; i < FD_COUNT; i++)
		channel->fds[i] = -1;
}

void channel_close(struct channel *channel)
{
	if (channel->fd >= 0)
		close(channel->fd);
	for (int i = 0; i < FD_COUNT; i++)
		if (channel->fds[i] >= 0)
			close(channel->fds[i]);
	free(channel->request.data);
	free(channel->reply.data);
	channel_init(channel);
}

static int explain_connect(int error, const char *path)
{
	if (error == ENOENT || error == ECONNREFUSED || error == ENOTDIR)
		return fail(
			ECONNREFUSED,
			"vpadd is not running: nothing listens on %s. Start the service with 'systemctl start vpadd.socket', or run 'vpadd --socket PATH' and set VPAD_SOCKET to PATH",
			path);
	if (error == EACCES)
		return fail(
			EACCES,
			"no permission to connect to vpadd at %s; check the modes of the socket and its folders",
			path);
	return fail(error, "cannot connect to vpadd at %s: %s", path,
		    strerror(error));
}

/* Anyone can fill the daemon's backlog, and only a blocking connect queues. */
static int connect_in_turn(int fd, const struct sockaddr_un *address)
{
	struct timeval limit = { .tv_sec = PATIENCE / NS_PER_SECOND };

	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof(limit));
	fcntl(fd, F_SETFL, 0);
	return TEMP_FAILURE_RETRY(connect(fd, address, sizeof(*address))) ||
	       fcntl(fd, F_SETFL, O_NONBLOCK);
}

int channel_connect(struct channel *channel, const char *path, bool wait)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	if (strlen(path) >= sizeof(address.sun_path))
		return explain_connect(ENAMETOOLONG, path);
	memcpy(address.sun_path, path, strlen(path));
	channel->fd =
		socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (channel->fd >= 0 &&
	    (!connect(channel->fd, &address, sizeof(address)) ||
	     (wait && errno == EAGAIN &&
	      !connect_in_turn(channel->fd, &address))))
		return 0;

	int error = errno;
	channel_close(channel);
	return explain_connect(error, path);
}

int channel_begin(struct channel *channel, struct wire_writer *writer,
		  enum request request)
{
	free(channel->request.data);
	free(channel->reply.data);
	channel->reply = (struct bytes){ 0 };
	channel->sent = channel->received = 0;
	channel->request = wire_finish(writer, request);
	return channel->request.data ? 0 : fail(ENOMEM, "out of memory");
}

static void send_more(struct channel *channel)
{
	size_t left = channel->request.size - channel->sent;
	ssize_t sent = send(channel->fd, channel->request.data + channel->sent,
			    left, MSG_NOSIGNAL);

	/* A daemon that hung up may have said why, so go on to read. */
	if (sent >= 0 || errno != EAGAIN)
		channel->sent += sent < 0 ? left : (size_t)sent;
}

static void take_fds(struct channel *channel, struct msghdr *message)
{
	struct cmsghdr *header = CMSG_FIRSTHDR(message);

	if (!header || header->cmsg_type != SCM_RIGHTS)
		return;
	for (size_t i = 0; CMSG_LEN((i + 1) * sizeof(int)) <= header->cmsg_len;
	     i++) {
		int fd;

		memcpy(&fd, CMSG_DATA(header) + i * sizeof(fd), sizeof(fd));
		if (i < FD_COUNT && channel->fds[i] < 0)
			channel->fds[i] = fd;
		else
			close(fd);
	}
}

/* Returns 0 once all `size` bytes are in. */
static int receive(struct channel *channel, char *buffer, size_t start,
		   size_t size)
{
	while (channel->received - start < size) {
		size_t have = channel->received - start;
		_Alignas(struct cmsghdr) char
			control[CMSG_SPACE(sizeof(channel->fds))];
		struct iovec rest = { buffer + have, size - have };
		struct msghdr message = { .msg_iov = &rest,
					  .msg_iovlen = 1,
					  .msg_control = control,
					  .msg_controllen = sizeof(control) };
		ssize_t got = recvmsg(channel->fd, &message, MSG_CMSG_CLOEXEC);

		if (got < 0 && errno == EAGAIN)
			return -EINPROGRESS;
		if (got <= 0)
			return fail(
				ENOTCONN,
				"vpadd closed the connection; its log may say why");
		take_fds(channel, &message);
		channel->received += got;
	}
	return 0;
}

static int receive_reply(struct channel *channel)
{
	const struct message_header *header = &channel->header;
	int error = receive(channel, (char *)header, 0, sizeof(*header));

	if (channel->received >= sizeof(header->magic) &&
	    (header->magic != PROTOCOL_MAGIC ||
	     (!error && (header->size > INT32_MAX || header->code > 0))))
		return fail(
			EPROTO,
			"protocol mismatch: the daemon does not speak the protocol of libvpad " VERSION
			"; install the same version of both, then restart vpadd");
	if (error)
		return error;
	if (!channel->reply.data) {
		channel->reply = (struct bytes){ malloc(header->size + 1),
						 header->size };
		if (!channel->reply.data)
			return fail(ENOMEM, "out of memory");
	}
	return receive(channel, channel->reply.data, sizeof(*header),
		       header->size);
}

static int daemon_error(const struct channel *channel)
{
	struct wire_reader reader = { channel->reply.data,
				      channel->reply.data + channel->reply.size,
				      false };

	if (!channel->header.code)
		return 0;
	return fail(-channel->header.code, "%s", wire_string(&reader));
}

int channel_continue(struct channel *channel, int64_t deadline)
{
	for (;;) {
		if (channel->sent < channel->request.size)
			send_more(channel);

		int error = receive_reply(channel);
		if (!error)
			return daemon_error(channel);
		if (error != -EINPROGRESS) {
			channel_close(channel);
			return error;
		}

		int64_t left = deadline - clock_now();
		if (left <= 0)
			return -EINPROGRESS;

		struct timespec timeout = clock_timespec(left);
		struct pollfd socket = { .fd = channel->fd, .events = POLLIN };
		if (channel->sent < channel->request.size)
			socket.events |= POLLOUT;
		ppoll(&socket, 1, &timeout, NULL);
	}
}

int channel_finish(struct channel *channel)
{
	int error = channel_continue(channel, clock_now() + PATIENCE);

	if (error != -EINPROGRESS)
		return error;
	channel_close(channel);
	return fail(
		ETIMEDOUT,
		"vpadd does not answer; if it was stopped, continue or restart it");
}
