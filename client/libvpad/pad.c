/* Opens a pad, makes requests, and reconnects. */
#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/clock.h"
#include "failure.h"
#include "pad.h"

#define REPLY_POLL (10 * NS_PER_MS)
#define RETRY_ABSENT (100 * NS_PER_MS)
#define RETRY_REFUSED NS_PER_SECOND

static int read_optional(const char *path, struct bytes *bytes)
{
	int error = path ? file_read(path, MAX_TEXT_SIZE, bytes) : 0;

	/* After su, HOME may be a folder that we cannot even look into. */
	if (!error || error == -ENOENT || access(path, F_OK))
		return 0;
	if (error == -EFBIG)
		return fail(EINVAL, "%s: larger than the limit of %d MiB", path,
			    MAX_TEXT_SIZE >> 20);
	return fail(-error, "%s: %s", path, strerror(-error));
}

static int load_texts(struct vpad *pad, const char *name, const char *config)
{
	struct texts *texts = &pad->texts;

	if (!(pad->socket = strdup(socket_path())) ||
	    (config && !(texts->game = strdup(config))))
		return fail(ENOMEM, "out of memory");
	if (config && strlen(config) > MAX_TEXT_SIZE)
		return fail(EINVAL, "game: larger than the limit of %d MiB",
			    MAX_TEXT_SIZE >> 20);
	if (!name)
		return 0;
	if (!*name || strchr(name, '/'))
		return fail(ENOENT,
			    "unknown pad: its name is empty or has a /");
	if (!(pad->name = strdup(name)) ||
	    !(texts->database_lines = strdup(user_database_lines())))
		return fail(ENOMEM, "out of memory");
	/* Not tolower(): in the game's locale, I may not become i. */
	for (char *c = pad->name; *c; c++)
		if (*c >= 'A' && *c <= 'Z')
			*c += 'a' - 'A';
	texts->user_path = user_file_path(pad->name, ".conf");
	texts->database_path = user_database_path();

	int error = read_optional(texts->user_path, &texts->user);
	return error ? error
		     : read_optional(texts->database_path, &texts->database);
}

static void put_texts(struct wire_writer *writer, const struct texts *texts)
{
	wire_put_string(writer, texts->game);
	wire_put_string(writer, texts->user_path);
	wire_put_bytes(writer, texts->user);
	wire_put_string(writer, texts->database_path);
	wire_put_bytes(writer, texts->database);
	wire_put_string(writer, texts->database_lines);
}

static int begin_open(struct vpad *pad)
{
	struct wire_writer writer;
	/* The first connection may wait its turn; a reconnect never blocks. */
	int error = channel_connect(&pad->channel, pad->socket, pad->connected);

	if (error)
		return error;
	wire_start(&writer);
	wire_put_string(&writer, pad->name);
	wire_put_number(&writer, (int32_t)pad->watch);
	wire_put_number(&writer, pad->wants_claim);
	wire_put_number(&writer, pad->frame.control_count);
	for (int i = 0; i < pad->frame.control_count; i++)
		wire_put_string(&writer, pad->frame.controls[i].name);
	put_texts(&writer, &pad->texts);
	return channel_begin(&pad->channel, &writer, REQUEST_OPEN);
}

static void *map(int *fd, size_t size, int protection)
{
	void *memory = mmap(NULL, size, protection, MAP_SHARED, *fd, 0);

	if (*fd >= 0)
		close(*fd);
	*fd = -1;
	return memory == MAP_FAILED ? NULL : memory;
}

void pad_detach(struct vpad *pad)
{
	poller_watch_bell(pad, false);
	if (pad->segment)
		munmap((void *)pad->segment, sizeof(*pad->segment));
	if (pad->doorbell)
		munmap(pad->doorbell, sizeof(*pad->doorbell));
	if (pad->bell >= 0)
		close(pad->bell);
	channel_close(&pad->channel);
	pad->segment = NULL;
	pad->doorbell = NULL;
	pad->bell = -1;
}

static int attach(struct vpad *pad)
{
	int *fds = pad->channel.fds;

	pad->segment = map(&fds[FD_SEGMENT], sizeof(*pad->segment), PROT_READ);
	pad->doorbell = map(&fds[FD_DOORBELL], sizeof(*pad->doorbell),
			    PROT_READ | PROT_WRITE);
	pad->bell = fds[FD_BELL];
	fds[FD_BELL] = -1;
	if (!pad->segment || !pad->doorbell || pad->bell < 0)
		return fail(
			EMFILE,
			"cannot map vpadd's memory: this process is out of descriptors or memory");
	/* Otherwise one press in 170 would wait for a page fault. */
	madvise((void *)pad->segment, offsetof(struct segment, controls),
		MADV_POPULATE_READ);
	frame_attach(&pad->frame, pad->segment);
	poller_watch_bell(pad, true);
	pad->busy = true;
	return 0;
}

bool pad_reconnect(struct vpad *pad)
{
	int64_t now = clock_now();

	if (now < pad->retry_at)
		return false;

	int error = pad->channel.fd < 0 ? begin_open(pad) : 0;
	if (!error && !(error = channel_continue(&pad->channel, now)) &&
	    !(error = attach(pad)))
		return true;
	if (error != -EINPROGRESS)
		pad_detach(pad);
	pad->retry_at = now + (error == -EINPROGRESS	? REPLY_POLL
			       : error == -ECONNREFUSED ? RETRY_ABSENT
							: RETRY_REFUSED);
	poller_wake_at(pad, pad->retry_at);
	return false;
}

int vpad_open(const char *name, const char *config, struct vpad **pad)
{
	struct vpad *opened = calloc(1, sizeof(*opened));

	*pad = NULL;
	if (!opened)
		return fail(ENOMEM, "out of memory");
	opened->bell = opened->epoll = opened->timer = -1;
	opened->connected = true;
	channel_init(&opened->channel);

	int error =
		frame_init(&opened->frame) ? 0 : fail(ENOMEM, "out of memory");
	if (error || (error = load_texts(opened, name, config)) ||
	    (error = begin_open(opened)) ||
	    (error = channel_finish(&opened->channel)) ||
	    (error = attach(opened))) {
		vpad_close(opened);
		return error;
	}
	*pad = opened;
	return 0;
}

void vpad_close(struct vpad *pad)
{
	if (!pad)
		return;
	if (pad->epoll >= 0) {
		close(pad->epoll);
		close(pad->timer);
		pad->epoll = -1;
	}
	pad_detach(pad);
	frame_finish(&pad->frame);
	free(pad->texts.game);
	free(pad->texts.user_path);
	free(pad->texts.user.data);
	free(pad->texts.database_path);
	free(pad->texts.database.data);
	free(pad->texts.database_lines);
	free(pad->journal.data);
	free(pad->name);
	free(pad->socket);
	free(pad);
}

int pad_request(struct vpad *pad, struct wire_writer *writer,
		enum request request)
{
	if (!daemon_is_alive(pad)) {
		free(wire_finish(writer, request).data);
		return fail(ENOTCONN,
			    "vpadd has gone; waiting for it to return");
	}

	int error = channel_begin(&pad->channel, writer, request);
	if (!error)
		error = channel_finish(&pad->channel);
	if (pad->channel.fd < 0) {
		pad->busy = true;
		poller_wake_at(pad, 0);
	}
	return error;
}

int pad_configure(struct vpad *pad)
{
	struct wire_writer writer;

	wire_start(&writer);
	put_texts(&writer, &pad->texts);

	int error = pad_request(pad, &writer, REQUEST_CONFIGURE);
	if (!error)
		frame_learn_controls(&pad->frame, pad->segment);
	return error;
}

static int request_number(struct vpad *pad, enum request request, int number)
{
	struct wire_writer writer;

	wire_start(&writer);
	wire_put_number(&writer, number);
	return pad_request(pad, &writer, request);
}

int vpad_claim(struct vpad *pad, bool claim)
{
	int error = request_number(pad, REQUEST_CLAIM, claim);

	if (daemon_is_alive(pad))
		return error;
	/* A reconnect under way carries the old wish, so start it afresh. */
	if (!pad->segment)
		channel_close(&pad->channel);
	pad->wants_claim = claim;
	pad->claim_overridden = true;
	return claim ? error : 0;
}

int vpad_watch_devices(struct vpad *pad, unsigned flags)
{
	int error = request_number(pad, REQUEST_WATCH, (int)flags);

	if (!error)
		pad->watch = flags;
	return error;
}

int vpad_reload(struct vpad *pad)
{
	struct wire_writer writer;

	wire_start(&writer);
	return pad_request(pad, &writer, REQUEST_RELOAD);
}

int vpad_check(struct vpad *pad)
{
	struct wire_writer writer;

	wire_start(&writer);
	return pad_request(pad, &writer, REQUEST_CHECK);
}

bool vpad_connected(const struct vpad *pad)
{
	return pad->connected;
}
