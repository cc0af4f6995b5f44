#include "config.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <string.h>

#include "command.h"
#include "doctor.h"

/* Enough to notice a disc that is being turned. */
#define GLANCE (150 * NS_PER_MS)

const char *bind_advice(const struct exam *exam)
{
	static char text[160];

	snprintf(text, sizeof(text), "Run 'vpadctl bind %.64s'%s.",
		 exam->only_pad ? exam->only_pad : "PAD",
		 exam->only_pad ? "" : " with the game's pad, such as beat");
	return text;
}

static void note_uses(struct exam *exam, const struct vpad_device *device)
{
	const struct vpad_device *known =
		find_device(&exam->devices, device->id);

	for (int i = 0; known && i < device->input_count; i++) {
		const struct vpad_input *input = &device->inputs[i];
		struct uses *uses = &exam->uses[known - exam->devices.items];

		if (input->needs_claim)
			continue;
		uses->bound |= input->bound;
		if (input->type != EV_ABS)
			continue;
		uses->bound_axes |= (uint64_t)input->bound << input->code;
		uses->spun_axes |= (uint64_t)input->spins << input->code;
	}
}

/* Opening a pad is what checks the user's file for it. */
static void examine_pad(struct exam *exam, const char *name)
{
	struct vpad *pad;
	int error = vpad_open(name, NULL, &pad);

	if (error) {
		exam->pads_known = false;
		find(&exam->findings, VERDICT_PROBLEM, "config",
		     error == -ENOENT
			     ? "Name a pad that 'vpadctl list' shows."
			     : "Correct that file, or move it away; until then games cannot open the pad.",
		     "config error: %s", vpad_error());
		return;
	}

	struct device_list devices = list_devices(pad);
	for (int i = 0; i < devices.count; i++)
		note_uses(exam, &devices.items[i]);
	free(devices.items);
	vpad_close(pad);
}

static void examine_config(struct exam *exam)
{
	int before = exam->findings.problems;
	const char **names;
	int count = must(vpad_list_pads(exam->tool, &names));
	int error = vpad_check(exam->tool);

	if (error != -EINVAL)
		must(error);
	else
		find(&exam->findings, VERDICT_PROBLEM, "config",
		     "Correct it, then run 'vpadctl reload'. vpadd keeps its old configuration, but could not start again.",
		     "config error: %s", vpad_error());
	exam->pads_known = true;
	if (exam->only_pad)
		examine_pad(exam, exam->only_pad);
	for (int i = 0; !exam->only_pad && i < count; i++)
		examine_pad(exam, names[i]);
	if (exam->findings.problems == before)
		find(&exam->findings, VERDICT_OK, "config", NULL,
		     "the configuration has no errors");
	free(names);
}

/* Such a program grabs the real keyboard, and vpadd then reads its copy. */
static bool has_remapper(const struct device_list *devices)
{
	static const char *const words[] = { "virtual", "kanata", "kmonad",
					     "remap" };

	for (int i = 0; i < devices->count; i++)
		for (size_t j = 0; j < ARRAY_LENGTH(words); j++)
			if (devices->items[i].kinds & VPAD_DEVICE_KEYBOARD &&
			    devices->items[i].state != VPAD_DEVICE_BUSY &&
			    strcasestr(devices->items[i].name, words[j]))
				return true;
	return false;
}

static void report_busy(struct exam *exam, const struct vpad_device *device)
{
	bool remapped = !(device->kinds & VPAD_DEVICE_JOYSTICK) &&
			has_remapper(&exam->devices);
	char fix[256];

	snprintf(fix, sizeof(fix),
		 "Close that program; 'fuser -v %.100s' as root names it.",
		 device->path);
	find(&exam->findings, remapped ? VERDICT_NOTE : VERDICT_PROBLEM,
	     "grabbed", remapped ? NULL : fix,
	     "%s (%s) is grabbed by another program%s", device->name,
	     device->path,
	     remapped
		     ? ", probably a remapper whose own keyboard serves instead"
		     : "");
}

static void examine_device(struct exam *exam, const struct vpad_device *device,
			   const struct uses *uses)
{
	if (device->state == VPAD_DEVICE_DENIED)
		find(&exam->findings, VERDICT_PROBLEM, "permission",
		     denied_advice, "vpadd has no permission to read %s (%s)",
		     device->name, device->path);
	else if (device->state == VPAD_DEVICE_BUSY)
		report_busy(exam, device);
	else if (uses->bound)
		find(&exam->findings, VERDICT_OK, "device", NULL, "%s is bound",
		     device->name);
	else if (exam->pads_known && device->kinds & VPAD_DEVICE_JOYSTICK)
		/* Keyboards and sensors pose as joysticks, but take no slot. */
		find(&exam->findings,
		     device->player ? VERDICT_PROBLEM : VERDICT_NOTE, "unbound",
		     bind_advice(exam), "%s%s binds %s (%04x:%04x)",
		     exam->only_pad ? "nothing in " : "no pad",
		     exam->only_pad ? exam->only_pad : "", device->name,
		     device->vendor, device->product);
}

static void examine_devices(struct exam *exam)
{
	unsigned kinds = 0;

	for (int i = 0; i < exam->devices.count; i++) {
		examine_device(exam, &exam->devices.items[i], &exam->uses[i]);
		kinds |= exam->devices.items[i].kinds;
	}
	if (!(kinds & VPAD_DEVICE_JOYSTICK))
		find(&exam->findings, VERDICT_NOTE, "no-joystick",
		     "If one is plugged in, 'dmesg' shows whether the kernel took it.",
		     "no joystick is attached");
}

/* Only a grab shows that another program has one, so grab all for a moment. */
static void probe_devices(struct exam *exam)
{
	must(vpad_watch_devices(exam->tool,
				VPAD_WATCH_RAW | VPAD_WATCH_EXCLUSIVE));

	bool claimed = !vpad_claim(exam->tool, true);
	char *refusal = must_have(strdup(vpad_error()));

	exam->devices = list_devices(exam->tool);
	exam->uses =
		must_have(calloc(exam->devices.count + 1, sizeof(*exam->uses)));
	vpad_claim(exam->tool, false);
	must(vpad_watch_devices(exam->tool, VPAD_WATCH_RAW));
	/* Printing could block, so it waits until all is given back. */
	if (claimed)
		find(&exam->findings, VERDICT_OK, "claim", NULL,
		     "the keyboard can be claimed");
	else
		find(&exam->findings, VERDICT_NOTE, "claim", NULL,
		     "games cannot use the keyboard now: %s", refusal);
	free(refusal);
}

static void examine_uinput(struct exam *exam)
{
	bool real = false;

	for (int i = 0; i < exam->devices.count; i++)
		real |= !exam->devices.items[i].recording;
	if (!vpad_watch_devices(exam->tool, VPAD_WATCH_GAMEPAD))
		find(&exam->findings, VERDICT_OK, "uinput", NULL,
		     "uinput is there for 'vpadctl run'");
	else
		find(&exam->findings, real ? VERDICT_PROBLEM : VERDICT_NOTE,
		     "no-uinput", vpad_error(),
		     "no uinput, so 'vpadctl run' cannot work; games that use vpad do not need it");
}

static int64_t parse_seconds(const char *text)
{
	char *end;
	double seconds = strtod(text, &end);

	if (end == text || *end || !(seconds >= 0 && seconds <= 3600))
		bad_usage("--listen takes from 0 to 3600 seconds, not '%s'",
			  text);
	return (int64_t)(seconds * NS_PER_SECOND);
}

static int doctor(int argc, char **argv)
{
	bool json = false;
	const char *listen = NULL;
	const struct flag flags[] = { { "json", .given = &json },
				      { "listen", .value = &listen },
				      { 0 } };
	struct exam exam = { .only_pad = *parse_arguments(argc, argv, flags, 0,
							  1) };
	int64_t duration = listen ? parse_seconds(listen) : GLANCE;
	int error = vpad_open(NULL, NULL, &exam.tool);

	exam.findings.list = json ? must_have(json_array()) : NULL;
	if (error) {
		examine_absence(&exam.findings, error);
		return findings_finish(&exam.findings);
	}
	find(&exam.findings, VERDICT_OK, "daemon", NULL,
	     "vpadd is running, and serves you");
	probe_devices(&exam);
	examine_config(&exam);
	examine_devices(&exam);
	if (listen && duration)
		say("listening: turn each turntable or knob right round");
	examine_axes(&exam, duration);
	examine_uinput(&exam);
	free(exam.uses);
	free(exam.devices.items);
	vpad_close(exam.tool);
	return findings_finish(&exam.findings);
}

const struct command doctor_command = {
	"doctor",
	"[--listen SECONDS] [--json] [PAD]",
	"Find why nothing happens, and print the fix",
	"It checks the daemon, every pad or just PAD, and the devices, which it grabs for\n"
	"an instant. The exit status is 1 if anything is wrong.\n"
	"\n"
	"  --listen SECONDS  watch the axes this long, while you turn the turntable\n"
	"  --json            print one JSON object\n",
	doctor,
};
