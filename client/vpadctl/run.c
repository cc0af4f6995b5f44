/* vpadd writes the gamepad itself, so a press never passes through here. */
#include "config.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "names.h"

enum {
	EXIT_CANNOT_RUN = 126,
	EXIT_NOT_FOUND = 127,
	EXIT_SIGNALLED = 128,
};

/*
 * SDL would guess all this from the codes, but with west and north swapped, as
 * the Xbox driver has them. The id is the gamepad's bus, vendor, product and
 * version.
 */
static const char sdl_mapping[] =
	"06000000767000006461000001000000,vpad,a:b0,b:b1,y:b2,x:b3,"
	"leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8,"
	"leftstick:b9,rightstick:b10,misc1:b11,"
	"paddle1:b12,paddle2:b13,paddle3:b14,paddle4:b15,"
	"leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,"
	"dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,platform:Linux,";

static void add_to_variable(const char *name, const char *separator,
			    const char *item)
{
	const char *old = getenv(name);
	char *value;

	if (asprintf(&value, "%s%s%s", old ? old : "",
		     old && *old ? separator : "", item) < 0 ||
	    setenv(name, value, true))
		die("out of memory");
	free(value);
}

static bool feeds_pad(const struct vpad_device *device)
{
	for (int i = 0; i < device->input_count; i++)
		if (device->inputs[i].bound && !device->inputs[i].needs_claim)
			return true;
	return false;
}

static bool has_free_twin(const struct device_list *devices,
			  const struct vpad_device *device)
{
	for (int i = 0; i < devices->count; i++)
		if (devices->items[i].vendor == device->vendor &&
		    devices->items[i].product == device->product &&
		    devices->items[i].player && !feeds_pad(&devices->items[i]))
			return true;
	return false;
}

/*
 * A grab silences an event node, but SDL would still list it first, and reads
 * many controllers through hidraw.
 */
static void hide_sources(struct vpad *pad)
{
	struct device_list devices = list_devices(pad);

	for (int i = 0; i < devices.count; i++) {
		const struct vpad_device *device = &devices.items[i];
		char id[16];

		if (device->recording || !feeds_pad(device))
			continue;
		if (device->state == VPAD_DEVICE_BUSY)
			say("%s is grabbed by another program, so it cannot feed the pad",
			    device->name);
		else if (device->state == VPAD_DEVICE_OPEN)
			say("%s is a keyboard or mouse too, so it stays ungrabbed; a game that does not use SDL may see it twice",
			    device->name);
		if (device->state == VPAD_DEVICE_DENIED ||
		    has_free_twin(&devices, device))
			continue;
		snprintf(id, sizeof(id), "0x%04x/0x%04x", device->vendor,
			 device->product);
		add_to_variable("SDL_GAMECONTROLLER_IGNORE_DEVICES", ",", id);
	}
	free(devices.items);
}

/* From now on the signals in `handled` are blocked, for sigtimedwait(). */
static int start(char **words, const sigset_t *handled, pid_t *child)
{
	posix_spawnattr_t attributes;
	sigset_t original;

	signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, handled, &original);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	posix_spawnattr_setsigmask(&attributes, &original);

	int error =
		posix_spawnp(child, *words, NULL, &attributes, words, environ);
	posix_spawnattr_destroy(&attributes);
	return error;
}

/* Updates only to reconnect: waiting on the pad would tax every press. */
static int supervise(struct vpad *pad, pid_t child, const sigset_t *handled)
{
	int status;

	while (waitpid(child, &status, WNOHANG) != child) {
		struct timespec nap = {
			.tv_nsec = (vpad_connected(pad) ? 500 : 20) * NS_PER_MS
		};
		siginfo_t info;
		int number = sigtimedwait(handled, &info, &nap);

		/* What the terminal sends has reached the command already. */
		if (number > 0 && number != SIGCHLD &&
		    info.si_code != SI_KERNEL)
			kill(child, number);
		vpad_update(pad);
	}
	return WIFEXITED(status) ? WEXITSTATUS(status)
				 : EXIT_SIGNALLED + WTERMSIG(status);
}

static int run_with(struct vpad *pad, char **words)
{
	static const int signals[] = { SIGCHLD, SIGHUP,	 SIGINT, SIGQUIT,
				       SIGTERM, SIGUSR1, SIGUSR2 };
	sigset_t handled;
	pid_t child;

	sigemptyset(&handled);
	for (size_t i = 0; i < ARRAY_LENGTH(signals); i++)
		sigaddset(&handled, signals[i]);

	int error = start(words, &handled, &child);
	if (!error)
		return supervise(pad, child, &handled);
	say("cannot run %s: %s", *words, strerror(error));
	return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

static int run(int argc, char **argv)
{
	bool keyboard = false;
	const struct flag flags[] = { { "keyboard", .given = &keyboard },
				      { 0 } };
	char **words = parse_arguments(argc, argv, flags, 2, INT_MAX);
	struct vpad *pad = open_pad(words[0]);

	must(vpad_watch_devices(pad,
				VPAD_WATCH_EXCLUSIVE | VPAD_WATCH_GAMEPAD));
	if (keyboard) {
		must(vpad_claim(pad, true));
		say("the keyboard feeds the pad until Escape");
	}
	hide_sources(pad);
	add_to_variable("SDL_GAMECONTROLLERCONFIG", "\n", sdl_mapping);

	int status = run_with(pad, words + 1);
	/* Closing would do the same, but perhaps only after we have gone. */
	vpad_watch_devices(pad, 0);
	vpad_close(pad);
	return status;
}

const struct command run_command = {
	"run",
	"[--keyboard] PAD -- COMMAND [ARGUMENT]...",
	"Run any game with a pad as an ordinary gamepad",
	"The joysticks that feed the pad are hidden meanwhile, so no press counts twice.\n"
	"The exit status is the command's.\n"
	"\n"
	"  --keyboard  let the keyboard feed the pad too, and not the game, until Escape\n",
	run,
};
