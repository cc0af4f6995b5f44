#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "gamepad.h"
#include "publisher.h"

#define FIXED_SIZE (F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL)

/*
 * At our death the kernel walks this list. Each node lies in a private page
 * just below its doorbell, where the client can neither see nor bend it.
 */
static struct robust_list_head robust;
static size_t page_size;
static uint32_t thread_id;

int publishers_init(void)
{
	page_size = sysconf(_SC_PAGESIZE);
	thread_id = gettid();
	robust.list.next = &robust.list;
	robust.futex_offset = (long)page_size + offsetof(struct doorbell, life);
	return syscall(SYS_set_robust_list, &robust, sizeof(robust)) ? -errno
								     : 0;
}

static struct robust_list *robust_node(const struct publisher *publisher)
{
	return (struct robust_list *)((char *)publisher->doorbell - page_size);
}

/* The seals come after our own mapping, which stays writable. */
static void *share(const char *name, void *address, size_t size, int seals,
		   int *fd)
{
	*fd = memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING);
	if (*fd < 0 || ftruncate(*fd, (off_t)size))
		return NULL;

	void *memory = mmap(address, size, PROT_READ | PROT_WRITE,
			    MAP_SHARED | (address ? MAP_FIXED : 0), *fd, 0);
	if (memory == MAP_FAILED)
		return NULL;
	if (!fcntl(*fd, F_ADD_SEALS, seals))
		return memory;
	munmap(memory, size);
	return NULL;
}

static bool open_doorbell(struct publisher *publisher, int *fd)
{
	char *pages = mmap(NULL, 2 * page_size, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (pages == MAP_FAILED)
		return false;
	publisher->doorbell = share("vpad-doorbell", pages + page_size,
				    page_size, FIXED_SIZE, fd);
	if (!publisher->doorbell) {
		munmap(pages, 2 * page_size);
		return false;
	}
	atomic_store(&publisher->doorbell->life, thread_id);
	robust_node(publisher)->next = robust.list.next;
	atomic_signal_fence(memory_order_release);
	robust.list.next = robust_node(publisher);
	return true;
}

/* Unlike an eventfd, each end of a socket has flags of its own. */
static bool open_bell(struct publisher *publisher, int *fd)
{
	int pair[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair))
		return false;
	shutdown(pair[0], SHUT_RD);
	publisher->bell = pair[0];
	*fd = pair[1];
	return true;
}

int publisher_open(struct publisher *publisher, int fds[FD_COUNT])
{
	*publisher = (struct publisher){ .bell = -1 };
	publisher->segment =
		share("vpad-segment", NULL, sizeof(struct segment),
		      FIXED_SIZE | F_SEAL_FUTURE_WRITE, &fds[FD_SEGMENT]);
	if (!publisher->segment ||
	    !open_doorbell(publisher, &fds[FD_DOORBELL]) ||
	    !open_bell(publisher, &fds[FD_BELL])) {
		int error = -errno;

		publisher_close(publisher);
		return error;
	}
	/* Otherwise one press in 170 would wait for a page fault. */
	madvise(publisher->segment, offsetof(struct segment, controls),
		MADV_POPULATE_WRITE);
	return 0;
}

static void wake(struct publisher *publisher, uint32_t life)
{
	atomic_store_explicit(&publisher->doorbell->life, life,
			      memory_order_release);
	syscall(SYS_futex, &publisher->doorbell->life, FUTEX_WAKE, 1);
}

void publisher_close(struct publisher *publisher)
{
	if (publisher->doorbell) {
		struct robust_list *before = &robust.list;

		wake(publisher, FUTEX_OWNER_DIED);
		while (before->next != robust_node(publisher))
			before = before->next;
		before->next = robust_node(publisher)->next;
		munmap(robust_node(publisher), 2 * page_size);
	}
	if (publisher->segment) {
		munmap(publisher->segment, sizeof(struct segment));
		if (publisher->bell >= 0)
			close(publisher->bell);
	}
	*publisher = (struct publisher){ 0 };
}

static void append(struct publisher *publisher, const void *bytes)
{
	struct segment *segment = publisher->segment;
	uint64_t position = publisher->written++;

	atomic_store_explicit(&segment->begun, position + 1,
			      memory_order_relaxed);
	slot_store(&segment->ring[position % RING_SIZE], bytes);
}

static FLATTENED void on_record(void *data, const struct record *record)
{
	struct publisher *publisher = data;
	struct shared_control *control =
		&publisher->segment->controls[record->control];
	struct record copy = *record;

	append(publisher, &copy);
	atomic_store_explicit(&control->version, 0, memory_order_relaxed);
	slot_store(&control->newest, &copy);
	atomic_store_explicit(&control->version, publisher->written,
			      memory_order_release);
	if (publisher->gamepad)
		gamepad_record(publisher->gamepad, record);
}

static void on_declare(void *data, int index, const char *name,
		       enum vpad_kind kind)
{
	struct publisher *publisher = data;
	struct segment *segment = publisher->segment;

	atomic_store(&segment->controls[index].kind, kind);
	if ((uint32_t)index == publisher->control_count) {
		memcpy(segment->controls[index].name, name, strlen(name));
		atomic_store(&segment->control_count,
			     ++publisher->control_count);
	}
	on_record(publisher, &(struct record){ .type = RECORD_LAYOUT,
					       .control = (uint16_t)index,
					       .state = (int8_t)kind });
}

static void on_turned(void *data, int index, double laps)
{
	struct publisher *publisher = data;

	atomic_store_explicit(&publisher->segment->controls[index].laps, laps,
			      memory_order_relaxed);
	atomic_store_explicit(&publisher->segment->turns, ++publisher->turns,
			      memory_order_release);
}

struct mapper_output publisher_output(struct publisher *publisher)
{
	return (struct mapper_output){ on_declare, on_record, on_turned,
				       publisher };
}

void publisher_event(struct publisher *publisher, struct record record,
		     const char *name)
{
	size_t size = name ? strlen(name) : 0;

	if (name)
		record.name_size = (uint32_t)size;
	append(publisher, &record);
	for (size_t done = 0; done < size; done += sizeof(struct slot)) {
		char piece[sizeof(struct slot)] = "";

		memcpy(piece, name + done, strnlen(name + done, sizeof(piece)));
		append(publisher, piece);
	}
}

void publisher_status(struct publisher *publisher, uint32_t status)
{
	atomic_store(&publisher->segment->status, status);
}

void publisher_flush(struct publisher *publisher)
{
	struct doorbell *doorbell = publisher->doorbell;

	if (publisher->published == publisher->written)
		return;
	publisher->published = publisher->written;
	if (publisher->gamepad)
		gamepad_flush(publisher->gamepad);
	/*
	 * We store the head and load the flags; the client stores a flag and
	 * loads the head. Sequential consistency makes one of us see the other.
	 */
	atomic_store(&publisher->segment->head, publisher->written);
	if (atomic_load(&doorbell->life) & FUTEX_WAITERS)
		wake(publisher, thread_id);
	if (atomic_load(&doorbell->polling)) {
		atomic_store(&doorbell->polling, 0);
		send(publisher->bell, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
	}
}

void publisher_flush_if_full(struct publisher *publisher)
{
	if (publisher->written - publisher->published >= RING_SIZE / 32)
		publisher_flush(publisher);
}
