/* A client that stalls, floods or sends garbage hurts only itself. */
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/input.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../programs/rig.h"
#include "channel.h"
#include "unit.h"

/* For channel.c: the library keeps its own to itself. Check has a macro. */
#undef fail
#include "failure.h"

int fail(int code, const char *format, ...)
{
	return -code;
}

static struct rig rig;
static struct vpad *bystander;
static struct channel rude;

static void set_up(void)
{
	rig_start(&rig,
		  "[pad test]\nfire = joystick:button1\nfire.debounce = 0", 1);
	bystander = rig_open("test", NULL);
	rig_plug(&rig, 0, RIG_JOYSTICK);
	rig_await(bystander, VPAD_EVENT_CONNECT);
	channel_init(&rude);
	ck_assert_int_eq(channel_connect(&rude, socket_path(), true), 0);
}

static void assert_bystander_plays(void)
{
	rig_send(&rig, 0, EV_KEY, BTN_TRIGGER, 1);
	rig_await(bystander, VPAD_EVENT_PRESS);
	rig_send(&rig, 0, EV_KEY, BTN_TRIGGER, 0);
	ck_assert(!rig_await(bystander, VPAD_EVENT_RELEASE).forced);
	ck_assert_int_eq(vpad_watch_devices(bystander, 0), 0);
}

static void tear_down(void)
{
	assert_bystander_plays();
	channel_close(&rude);
	vpad_close(bystander);
	rig_stop(&rig);
}

static void open_rudely(void)
{
	struct wire_writer writer;

	wire_start(&writer);
	wire_put_string(&writer, "test");
	for (int i = 0; i < 3; i++)
		wire_put_number(&writer, 0);
	for (int i = 0; i < 6; i++)
		wire_put_string(&writer, "");
	channel_begin(&rude, &writer, REQUEST_OPEN);
	ck_assert_int_eq(channel_finish(&rude), 0);
}

static int send_raw(const void *bytes, size_t size)
{
	ck_assert_int_eq(write(rude.fd, bytes, size), size);
	free(rude.reply.data);
	rude.reply = (struct bytes){ 0 };
	rude.received = 0;
	return channel_finish(&rude);
}

START_TEST(garbage_is_refused)
{
	static const struct message_header headers[] = {
		{ 0x20544547, 0x5448202f, 0x312f5054 },
		{ PROTOCOL_MAGIC + 1, REQUEST_OPEN, 0 },
		{ PROTOCOL_MAGIC, REQUEST_OPEN, MAX_MESSAGE_SIZE + 1 },
		{ PROTOCOL_MAGIC, REQUEST_OPEN, 0 },
		{ PROTOCOL_MAGIC, REQUEST_CLAIM, 0 },
		{ PROTOCOL_MAGIC, -1, 0 },
	};

	ck_assert_int_eq(send_raw(&headers[_i], sizeof(headers[_i])), -EPROTO);
}
END_TEST

START_TEST(half_a_request_holds_nobody_up)
{
	struct message_header header = { PROTOCOL_MAGIC, REQUEST_OPEN, 1000 };

	ck_assert_int_eq(write(rude.fd, &header, _i ? sizeof(header) : 5),
			 _i ? sizeof(header) : 5);
}
END_TEST

START_TEST(a_flood_of_unread_requests_holds_nobody_up)
{
	struct message_header list = { PROTOCOL_MAGIC, REQUEST_LIST_DEVICES,
				       0 };

	open_rudely();
	for (int round = 0; round < 20; round++) {
		while (write(rude.fd, &list, sizeof(list)) > 0)
			;
		ck_assert_int_eq(errno, EAGAIN);
		assert_bystander_plays();
	}
}
END_TEST

START_TEST(the_segment_cannot_be_changed)
{
	open_rudely();

	int fd = rude.fds[FD_SEGMENT];
	void *memory = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0);

	ck_assert_ptr_ne(memory, MAP_FAILED);
	ck_assert_int_eq(mprotect(memory, 4096, PROT_READ | PROT_WRITE), -1);
	ck_assert_ptr_eq(mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, fd, 0),
			 MAP_FAILED);
	ck_assert_int_eq(write(fd, "x", 1), -1);
	ck_assert_int_eq(fallocate(fd,
				   FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
				   0, 4096),
			 -1);
	ck_assert_int_eq(ftruncate(fd, 0), -1);
	ck_assert_int_eq(ftruncate(rude.fds[FD_DOORBELL], 0), -1);
}
END_TEST

START_TEST(a_scribbled_doorbell_and_a_full_bell_block_nothing)
{
	open_rudely();

	char *page = mmap(NULL, 4096, PROT_WRITE, MAP_SHARED,
			  rude.fds[FD_DOORBELL], 0);
	ck_assert_ptr_ne(page, MAP_FAILED);
	for (int i = 0; i < 1000; i++) {
		memset(page, 0xff, 4096);
		assert_bystander_plays();
	}
	shutdown(rude.fds[FD_BELL], SHUT_RDWR);
	memset(page, 0xff, 4096);
}
END_TEST

START_TEST(one_process_cannot_take_every_connection)
{
	struct vpad *pads[100];
	int count = 0, status;

	while (count < 100 && !vpad_open("test", NULL, &pads[count]))
		count++;
	ck_assert_int_eq(count, 64 - 2);
	ck_assert_ptr_nonnull(strstr(vpad_error(), "limit of 64"));
	if (!fork())
		_exit(vpad_open("test", NULL, &pads[count]));
	wait(&status);
	ck_assert_int_eq(status, 0);
	while (count)
		vpad_close(pads[--count]);
}
END_TEST

START_TEST(large_requests_cannot_pile_up)
{
	struct message_header header = { PROTOCOL_MAGIC, REQUEST_OPEN,
					 MAX_MESSAGE_SIZE };
	struct channel more[20];
	int refused = 0;

	for (int i = 0; i < 20; i++) {
		channel_init(&more[i]);
		ck_assert_int_eq(channel_connect(&more[i], socket_path(), true),
				 0);
		ck_assert_int_gt(write(more[i].fd, &header, sizeof(header)), 0);
	}
	ck_assert_int_eq(channel_finish(&more[19]), -ENOMEM);
	for (int i = 0; i < 19; i++)
		refused += channel_continue(&more[i], 0) == -ENOMEM;
	ck_assert_int_lt(refused, 19);
	for (int i = 0; i < 20; i++)
		channel_close(&more[i]);
}
END_TEST

START_TEST(a_daemon_of_another_version_is_named)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int listener = socket(AF_UNIX, SOCK_STREAM, 0);
	struct vpad *pad;

	snprintf(address.sun_path, sizeof(address.sun_path), "%s/other",
		 rig.folder);
	ck_assert_int_eq(bind(listener, &address, sizeof(address)), 0);
	ck_assert_int_eq(listen(listener, 1), 0);
	if (!fork()) {
		struct message_header newer = { PROTOCOL_MAGIC + 1, 0, 0 };

		_exit(write(accept(listener, NULL, NULL), &newer,
			    sizeof(newer)) < 0);
	}
	setenv("VPAD_SOCKET", address.sun_path, true);
	ck_assert_int_eq(vpad_open("test", NULL, &pad), -EPROTO);
	ck_assert_ptr_nonnull(strstr(vpad_error(), "same version"));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_loop_test(tests, garbage_is_refused, 0, 6);
	tcase_add_loop_test(tests, half_a_request_holds_nobody_up, 0, 2);
	tcase_add_test(tests, a_flood_of_unread_requests_holds_nobody_up);
	tcase_add_test(tests, the_segment_cannot_be_changed);
	tcase_add_test(tests,
		       a_scribbled_doorbell_and_a_full_bell_block_nothing);
	tcase_add_test(tests, one_process_cannot_take_every_connection);
	tcase_add_test(tests, large_requests_cannot_pile_up);
	tcase_add_test(tests, a_daemon_of_another_version_is_named);
}
