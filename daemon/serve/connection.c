#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "connection.h"
#include "hurry.h"

int connection_init(struct connection *connection, int fd,
		    void (*ready)(void *data), void *data)
{
	*connection = (struct connection){ .watch = { fd, ready, data } };
	for (int i = 0; i < FD_COUNT; i++)
		connection->fds[i] = -1;
	return loop_add(&connection->watch, EPOLLIN);
}

static void drop_fds(struct connection *connection)
{
	for (int i = 0; i < FD_COUNT; i++) {
		if (connection->fds[i] >= 0)
			close(connection->fds[i]);
		connection->fds[i] = -1;
	}
}

void connection_finish(struct connection *connection)
{
	loop_remove(&connection->watch);
	drop_fds(connection);
	free(connection->body.data);
	free(connection->reply.data);
}

struct bytes failure_reply(int error, const char *message)
{
	struct wire_writer writer;

	wire_start(&writer);
	wire_put_string(&writer, message);
	return wire_finish(&writer, error);
}

void refuse(int fd, int error, const char *message)
{
	struct bytes reply = failure_reply(error, message);

	send(fd, reply.data, reply.size, MSG_DONTWAIT | MSG_NOSIGNAL);
	free(reply.data);
}

/* Returns 1 once all `size` bytes are in. */
static int receive(struct connection *connection, char *buffer, size_t start,
		   size_t size)
{
	size_t have = connection->done - start;

	if (have >= size)
		return 1;

	ssize_t got =
		hurried_recv(connection->watch.fd, buffer + have, size - have);
	if (got <= 0)
		return !got ? -ECONNRESET : errno == EAGAIN ? 0 : -errno;
	connection->done += got;
	return have + got == size;
}

static int accept_header(struct connection *connection)
{
	const struct message_header *header = &connection->header;

	if (header->magic != PROTOCOL_MAGIC ||
	    header->size > MAX_MESSAGE_SIZE) {
		refuse(connection->watch.fd, -EPROTO,
		       "protocol mismatch: vpadd " VERSION
		       " does not understand this client; install the same version of vpadd and libvpad");
		return -EPROTO;
	}
	connection->body =
		(struct bytes){ malloc(header->size + 1), header->size };
	return connection->body.data ? 1 : -ENOMEM;
}

static int read_request(struct connection *connection)
{
	int status = receive(connection, (char *)&connection->header, 0,
			     sizeof(connection->header));

	if (status > 0 && !connection->body.data)
		status = accept_header(connection);
	if (status > 0)
		status = receive(connection, connection->body.data,
				 sizeof(connection->header),
				 connection->body.size);
	if (status <= 0)
		return status;
	/* From now on only a hang-up is reported. */
	connection->state = CONNECTION_HOLDING;
	status = loop_change(&connection->watch, 0);
	return status ? status : 1;
}

static ssize_t send_with_fds(struct connection *connection)
{
	union {
		char bytes[CMSG_SPACE(sizeof(connection->fds))];
		struct cmsghdr header;
	} control = { .header = { CMSG_LEN(sizeof(connection->fds)), SOL_SOCKET,
				  SCM_RIGHTS } };
	struct iovec rest = { connection->reply.data + connection->done,
			      connection->reply.size - connection->done };
	struct msghdr message = { .msg_iov = &rest, .msg_iovlen = 1 };

	if (connection->fds[0] >= 0) {
		memcpy(CMSG_DATA(&control.header), connection->fds,
		       sizeof(connection->fds));
		message.msg_control = control.bytes;
		message.msg_controllen = sizeof(control.bytes);
	}
	return sendmsg(connection->watch.fd, &message,
		       MSG_DONTWAIT | MSG_NOSIGNAL);
}

static int write_reply(struct connection *connection)
{
	ssize_t sent = send_with_fds(connection);

	if (sent < 0 && errno != EAGAIN)
		return -errno;
	if (sent > 0) {
		connection->done += sent;
		drop_fds(connection);
	}
	if (connection->done < connection->reply.size)
		return loop_change(&connection->watch, EPOLLOUT);
	free(connection->reply.data);
	connection->reply = (struct bytes){ 0 };
	connection->done = 0;
	connection->state = CONNECTION_READING;
	return loop_change(&connection->watch, EPOLLIN);
}

int connection_reply(struct connection *connection)
{
	if (!connection->reply.data)
		return -ENOMEM;
	connection->state = CONNECTION_WRITING;
	connection->done = 0;
	return write_reply(connection);
}

int connection_step(struct connection *connection)
{
	switch (connection->state) {
	case CONNECTION_READING:
		return read_request(connection);
	case CONNECTION_WRITING:
		return write_reply(connection);
	default:
		return -ECONNRESET;
	}
}
