#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "config/database.h"
#include "format.h"
#include "map/mapper.h"
#include "source/evemu.h"
#include "source/players.h"
#include "trace.h"

struct track {
	int fd;
	struct evemu *evemu;
	enum evemu_item item; /* what it has read but not played */
	struct input_state state;
	struct feed *feed;
	bool connected;
};

struct trace {
	struct plan plan;
	struct mapper *mapper;
	struct players *players;
	const char *names[MAX_CONTROLS];
	struct track *tracks;
	int count;
	int64_t now;
};

static void print(const struct vpad_event *event, const char *control)
{
	char line[512];

	format_event(event, control, line, sizeof(line));
	puts(line);
}

static void on_declare(void *data, int index, const char *name,
		       enum vpad_kind kind)
{
	((struct trace *)data)->names[index] = name;
}

static void on_record(void *data, const struct record *record)
{
	struct vpad_event event = record_event(record);

	if (!(record->type & RECORD_SILENT))
		print(&event, ((struct trace *)data)->names[record->control]);
}

static void on_turned(void *data, int index, double laps)
{
}

static void announce(const struct trace *trace, const struct track *track,
		     enum vpad_event_type type)
{
	struct vpad_event event = { .time_ns = trace->now, .type = type };

	if (type != VPAD_EVENT_GAP)
		event.device_name = track->evemu->hardware.name;
	if (track->connected)
		print(&event, NULL);
}

static bool plug(struct trace *trace, struct track *track)
{
	struct feed *feed = feed_create(trace->mapper, &trace->plan,
					&track->evemu->hardware,
					(int)(track - trace->tracks) + 1);

	if (!feed)
		return false;
	feed_plug(feed, track->feed, &track->state, true);
	feed_destroy(track->feed);
	track->feed = feed;
	mapper_settle(trace->mapper, trace->now);
	if (!track->connected &&
	    (feed_binds(feed, false) || feed_binds(feed, true))) {
		track->connected = true;
		announce(trace, track, VPAD_EVENT_CONNECT);
	}
	return true;
}

static bool play(struct trace *trace, struct track *track)
{
	struct hardware *hardware = &track->evemu->hardware;
	const struct packet *packet = &track->evemu->packet;

	if (track->item == EVEMU_GAP) {
		announce(trace, track, VPAD_EVENT_GAP);
		return true;
	}
	if (!hardware->player && !hardware_is_controller(hardware) &&
	    packet_presses_button(packet, hardware)) {
		players_join(trace->players, hardware);
		if (!plug(trace, track))
			return false;
	}
	for (size_t i = 0; i < packet->count; i++)
		input_state_apply(&track->state, &packet->events[i]);
	feed_packet(track->feed, packet, true);
	return true;
}

static int64_t packet_time(const struct track *track)
{
	return track->item == EVEMU_END ? NEVER : track->evemu->packet.time;
}

static int64_t deadline(const struct track *track)
{
	return feed_deadline(track->feed);
}

static struct track *earliest(struct trace *trace,
			      int64_t (*time)(const struct track *))
{
	struct track *first = trace->tracks;

	for (int i = 1; i < trace->count; i++)
		if (time(&trace->tracks[i]) < time(first))
			first = &trace->tracks[i];
	return first;
}

static bool play_all(struct trace *trace)
{
	while (!ferror(stdout)) {
		struct track *next = earliest(trace, packet_time);
		struct track *timed = earliest(trace, deadline);

		if (packet_time(next) < deadline(timed)) {
			trace->now = packet_time(next);
			if (!play(trace, next))
				return false;
			next->item = evemu_read(next->evemu, next->fd);
			if (next->item == EVEMU_BAD)
				return false;
		} else if (deadline(timed) != NEVER) {
			trace->now = deadline(timed);
			feed_expire(timed->feed, trace->now);
		} else {
			break;
		}
	}
	return true;
}

static void disconnect_all(struct trace *trace)
{
	for (int i = 0; i < trace->count; i++)
		if (trace->tracks[i].evemu->packet.time > trace->now)
			trace->now = trace->tracks[i].evemu->packet.time;
	for (int i = 0; i < trace->count; i++) {
		feed_unplug(trace->tracks[i].feed);
		mapper_settle(trace->mapper, trace->now);
		announce(trace, &trace->tracks[i], VPAD_EVENT_DISCONNECT);
	}
}

static bool open_track(struct track *track, const char *path,
		       struct report *report)
{
	return evemu_open(path, report, &track->evemu, &track->fd) &&
	       (track->item = evemu_read(track->evemu, track->fd)) != EVEMU_BAD;
}

static bool run(struct trace *trace, const char *const *paths, int count,
		struct report *report)
{
	while (trace->count < count) {
		struct track *track = &trace->tracks[trace->count++];

		if (!open_track(track, *paths++, report))
			return false;
		if (hardware_is_controller(&track->evemu->hardware))
			players_join(trace->players, &track->evemu->hardware);
	}
	trace->now = earliest(trace, packet_time)->evemu->packet.time;
	mapper_adopt(trace->mapper, &trace->plan, trace->now);
	for (int i = 0; i < count; i++)
		if (!plug(trace, &trace->tracks[i]))
			return false;
	if (!play_all(trace))
		return false;
	disconnect_all(trace);
	return true;
}

static bool load_database(struct plan *plan, struct report *report)
{
	char *path = user_database_path();
	struct bytes file = { 0 };
	int error = path ? file_read(path, MAX_TEXT_SIZE, &file) : 0;
	bool loaded =
		error && error != -ENOENT
			? report_error(report, (struct place){ path, 0 }, "%s",
				       strerror(-error))
			: database_build(path, file, user_database_lines(),
					 report, &plan->database);

	free(file.data);
	free(path);
	return loaded;
}

bool trace(const struct layers *layers, const char *pad_name,
	   const char *const *paths, int count, struct report *report)
{
	struct trace trace = { .players = players_create(),
			       .tracks = calloc(count, sizeof(struct track)) };

	trace.mapper = mapper_create(&(struct mapper_output){
		on_declare, on_record, on_turned, &trace });

	bool done = !pad_build(layers, layers->count, pad_name, report,
			       &trace.plan.pad) &&
		    load_database(&trace.plan, report) && trace.players &&
		    trace.tracks && trace.mapper &&
		    !mapper_prepare(trace.mapper, &trace.plan) &&
		    run(&trace, paths, count, report);
	if (!done && !report->errors)
		report_error(report, (struct place){ "vpadd", 0 },
			     "out of memory");
	for (int i = 0; trace.tracks && i < trace.count; i++) {
		feed_destroy(trace.tracks[i].feed);
		free(trace.tracks[i].evemu);
		if (trace.tracks[i].fd >= 0)
			close(trace.tracks[i].fd);
	}
	free(trace.tracks);
	mapper_destroy(trace.mapper);
	players_destroy(trace.players);
	gamepad_database_free(trace.plan.database);
	pad_free(trace.plan.pad);
	return done;
}
