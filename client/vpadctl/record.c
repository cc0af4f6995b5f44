#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input-event-codes.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "common/nearest.h"
#include "evemu.h"
#include "names.h"

/* Another device's first packet may be read later, yet be stamped earlier. */
#define LEAD_IN (10 * NS_PER_MS)

struct track {
	const struct vpad_device *device;
	FILE *out;
	int64_t latest;
	bool unplugged;
};

struct session {
	struct vpad *pad;
	struct device_list devices;
	struct track *tracks;
	int count;
	int64_t origin; /* 0 before the first event */
	bool over;
};

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
	interrupted = true;
}

static bool is_named(const struct vpad_device *device, const char *word)
{
	char slot[32], id[16], real[PATH_MAX];

	snprintf(slot, sizeof(slot), "joystick%d", device->player);
	snprintf(id, sizeof(id), "%04x:%04x", device->vendor, device->product);
	for (int i = 0; i < DEVICE_KIND_COUNT; i++)
		if (!strcasecmp(word, device_kind_names[i]))
			return device->kinds & 1U << i;
	return !strcmp(word, device->path) || !strcasecmp(word, device->name) ||
	       !strcasecmp(word, id) ||
	       (device->player && !strcasecmp(word, slot)) ||
	       (realpath(word, real) && !strcmp(real, device->path));
}

static bool is_partly_named(const struct vpad_device *device, const char *word)
{
	return strcasestr(device->name, word);
}

static bool is_controller(const struct vpad_device *device, const char *word)
{
	return device->player;
}

static const struct vpad_device *
pick(const struct device_list *devices, const char *word,
     bool (*fits)(const struct vpad_device *device, const char *word))
{
	const struct vpad_device *found = NULL;

	for (int i = 0; i < devices->count; i++) {
		const struct vpad_device *device = &devices->items[i];

		if (!fits(device, word))
			continue;
		if (found)
			bad_usage(
				"'%s' could be %s (%s) or %s (%s); name one by its path, which 'vpadctl list' shows",
				word, found->name, found->path, device->name,
				device->path);
		found = device;
	}
	return found;
}

static const struct vpad_device *choose(const struct device_list *devices,
					const char *word)
{
	struct nearest nearest = { .typed = word };
	const struct vpad_device *device =
		word ? NULL : pick(devices, "joystick", is_controller);

	if (device ||
	    (device = pick(devices, word ? word : "joystick", is_named)))
		return device;
	if (!word)
		die("no joystick is attached; to record another device, name it");
	if ((device = pick(devices, word, is_partly_named)))
		return device;
	for (int i = 0; i < devices->count; i++)
		nearest_offer(&nearest, devices->items[i].name);
	die("unknown device '%s' ('vpadctl list' shows them)%s", word,
	    nearest_hint(&nearest));
}

static void add_track(struct session *session, const char *word)
{
	const struct vpad_device *device = choose(&session->devices, word);

	if (device->state == VPAD_DEVICE_DENIED)
		die("vpadd has no permission to read %s. %s", device->name,
		    denied_advice);
	for (int i = 0; i < session->count; i++)
		if (session->tracks[i].device == device)
			return;
	session->tracks[session->count++].device = device;
}

/* Returns whether it took the claim. */
static bool claim_if_needed(struct session *session, bool asked)
{
	unsigned kinds = 0;

	for (int i = 0; i < session->count; i++) {
		unsigned own = session->tracks[i].device->kinds;

		if (asked || !(own & VPAD_DEVICE_JOYSTICK))
			kinds |= own;
		else if (own != VPAD_DEVICE_JOYSTICK)
			say("keys and mouse motion of %s are recorded only under the claim; --keyboard takes it",
			    session->tracks[i].device->name);
	}
	if (!(kinds & ~VPAD_DEVICE_JOYSTICK))
		return false;
	if (kinds & VPAD_DEVICE_MOUSE)
		must(vpad_watch_devices(session->pad,
					VPAD_WATCH_RAW | VPAD_WATCH_MICE));
	if (vpad_claim(session->pad, true))
		die("a keyboard or mouse is recorded only under the claim: %s",
		    vpad_error());
	return true;
}

/* It may hold keystrokes, so it is private; and it never replaces another. */
static FILE *create(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (fd < 0)
		die("cannot create %s: %s", path, strerror(errno));
	return must_have(fdopen(fd, "w"));
}

static void open_tracks(struct session *session, const char *output,
			bool folder)
{
	if (folder && mkdir(output, 0700) && errno != EEXIST)
		die("cannot create %s: %s", output, strerror(errno));
	for (int i = 0; i < session->count; i++) {
		struct track *track = &session->tracks[i];
		char path[PATH_MAX];

		if (folder)
			snprintf(path, sizeof(path), "%s/%d.evemu", output,
				 i + 1);
		track->out = output ? create(folder ? path : output) : stdout;
		evemu_describe(track->out, track->device);
	}
}

static void flush_tracks(const struct session *session)
{
	for (int i = 0; i < session->count; i++)
		if (fflush(session->tracks[i].out) ||
		    ferror(session->tracks[i].out))
			die("cannot write the recording: %s", strerror(errno));
}

static void write_event(struct session *session, struct track *track,
			const struct vpad_event *event)
{
	if (!session->origin)
		session->origin =
			(event->time_ns - LEAD_IN) / NS_PER_US * NS_PER_US;
	track->latest = MAX(track->latest, event->time_ns - session->origin);
	if (event->type == VPAD_EVENT_RAW) {
		evemu_write_event(track->out, track->latest, event->input_type,
				  event->input_code, event->value);
		return;
	}
	say("events of %s were lost; the recording marks where",
	    track->device->name);
	evemu_write_event(track->out, track->latest, EV_SYN, SYN_DROPPED, 0);
	evemu_write_event(track->out, track->latest, EV_SYN, SYN_REPORT, 0);
}

static void take_event(struct session *session, const struct vpad_event *event)
{
	bool any_left = false;

	for (int i = 0; i < session->count; i++) {
		struct track *track = &session->tracks[i];
		bool own = event->device == track->device->id;

		if ((own && event->type == VPAD_EVENT_RAW) ||
		    ((own || !event->device) && event->type == VPAD_EVENT_GAP))
			write_event(session, track, event);
		if (own && event->type == VPAD_EVENT_DISCONNECT) {
			say("%s has gone", track->device->name);
			track->unplugged = true;
		}
		any_left |= !track->unplugged;
	}
	session->over |= !any_left || event->type == VPAD_EVENT_UNCLAIM;
}

static void follow(struct session *session)
{
	for (bool last = false; !last && !session->over;) {
		int count;

		if (!interrupted)
			wait_while_read(session->pad);
		last = interrupted;
		vpad_update(session->pad);

		const struct vpad_event *events =
			vpad_events(session->pad, &count);
		for (int i = 0; i < count; i++)
			take_event(session, &events[i]);
		flush_tracks(session);
		if (!vpad_connected(session->pad))
			die("vpadd has gone; the recording is whole up to here");
	}
}

static int record(int argc, char **argv)
{
	const char *output = NULL;
	bool keyboard = false;
	const struct flag flags[] = { { "output", .value = &output,
					.letter = 'o' },
				      { "keyboard", .given = &keyboard },
				      { 0 } };
	char **words = parse_arguments(argc, argv, flags, 0, INT_MAX);
	bool several = words[0] && words[1];

	if (several && !output)
		bad_usage("each device needs a file, so name a folder with -o");

	struct session session = { .pad = open_pad(NULL) };
	must(vpad_watch_devices(session.pad, VPAD_WATCH_RAW));
	session.devices = list_devices(session.pad);
	session.tracks = must_have(calloc(argc, sizeof(*session.tracks)));
	for (int i = 0; !i || (words[0] && words[i]); i++)
		add_track(&session, words[i]);

	bool claimed = claim_if_needed(&session, keyboard);
	signal(SIGINT, on_signal);
	signal(SIGTERM, on_signal);
	open_tracks(&session, output, several);
	flush_tracks(&session);
	for (int i = 0; i < session.count; i++)
		say("recording %s", session.tracks[i].device->name);
	say(claimed ? "holding the keyboard claim: what you type is recorded, and the desktop gets none of it. Escape ends the recording"
		    : "keyboards are recorded only under the claim, which is not taken. Ctrl-C ends the recording");
	follow(&session);
	for (int i = 0; output && i < session.count; i++)
		fclose(session.tracks[i].out);
	free(session.tracks);
	free(session.devices.items);
	vpad_close(session.pad);
	return EXIT_SUCCESS;
}

const struct command record_command = {
	"record",
	"[--keyboard] [-o PATH] [DEVICE]...",
	"Record what a device sends, to replay it exactly",
	"A DEVICE is a path, an id, a slot such as joystick2, a kind, or part of a name;\n"
	"with none it is the only joystick. Keyboards and mice are recorded only under\n"
	"the claim, until Escape. 'vpadd --trace PAD --input FILE' replays a recording.\n"
	"\n"
	"  -o, --output PATH  write this new file or, for several devices, this folder\n"
	"      --keyboard     take the claim for a joystick that has keys too\n",
	record,
};
