/* What a frame with no input costs beside SDL2, and what vpadd holds. */
#include "config.h"

#include <SDL.h>
#include <err.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../kernel/uinput.h"
#include "../programs/rig.h"

enum {
	PADS = 4,
	FRAMES = 2000,
};

static double sdl_frame(void)
{
	SDL_Event event;

	if (SDL_Init(SDL_INIT_JOYSTICK) || SDL_NumJoysticks() != PADS)
		errx(EXIT_FAILURE, "SDL does not see the pads: %s",
		     SDL_GetError());
	for (int i = 0; i < PADS; i++)
		SDL_JoystickOpen(i);
	while (SDL_PollEvent(&event))
		;

	int64_t start = vpad_now();
	for (int i = 0; i < FRAMES; i++)
		while (SDL_PollEvent(&event))
			;

	double cost = (double)(vpad_now() - start) / FRAMES;
	SDL_Quit();
	return cost;
}

static double vpad_frame(struct vpad *pad)
{
	vpad_update(pad);
	vpad_update(pad);

	int64_t start = vpad_now();
	for (int i = 0; i < FRAMES; i++)
		vpad_update(pad);
	return (double)(vpad_now() - start) / FRAMES;
}

static int64_t press_and_time(struct vpad *pad, const struct uinput *device,
			      int64_t start)
{
	uinput_send(device, EV_KEY, BTN_BASE, 1);
	rig_await(pad, VPAD_EVENT_PRESS);

	int64_t took = vpad_now() - start;
	uinput_send(device, EV_KEY, BTN_BASE, 0);
	rig_await(pad, VPAD_EVENT_RELEASE);
	return took;
}

/* udev's own work, and time spent asleep, are in these. */
static void time_arrivals(const struct uinput *attached)
{
	int64_t start = vpad_now();
	struct vpad *pad = rig_open("beat", NULL);

	printf("vpad_open() on an idle daemon with four pads, to the first press: %.1f million\n",
	       (double)press_and_time(pad, attached, start) / 1e6);
	sleep(1);
	start = vpad_now();

	struct uinput device = uinput_joystick();
	double udev = (double)(vpad_now() - start) / 1e6;
	rig_await(pad, VPAD_EVENT_CONNECT);
	printf("hotplug to the first press: %.1f million, beside %.1f for udev alone\n",
	       (double)press_and_time(pad, &device, start) / 1e6, udev);
	close(device.fd);
	vpad_close(pad);
}

static void shell(pid_t daemon, const char *script)
{
	char command[1024];

	snprintf(command, sizeof(command), "cd /proc/%d; %s", daemon, script);
	waitpid(rig_spawn(command), NULL, 0);
}

int main(void)
{
	struct uinput devices[PADS];
	struct vpad *pads[PADS];
	struct rig rig;

	setlinebuf(stdout);
	for (int i = 0; i < PADS; i++)
		devices[i] = uinput_joystick();

	double sdl = sdl_frame();
	rig_start(&rig, NULL, RIG_REAL_DEVICES);
	for (int i = 0; i < PADS; i++)
		pads[i] = rig_open("beat", NULL);
	sleep(1);

	double vpad = vpad_frame(pads[0]);
	printf("idle frame, four pads: SDL2 %.0f instructions, vpad %.0f: 1/%.0f (target 1/150)\n",
	       sdl, vpad, sdl / vpad);

	for (int i = 0; i < 10000; i++) {
		uinput_send(&devices[i % PADS], EV_KEY, BTN_TRIGGER + i % PADS,
			    !(i / PADS % 2));
		usleep(2000);
		for (int j = 0; j < PADS; j++)
			vpad_update(pads[j]);
	}
	shell(rig.daemon,
	      "awk '/^Private_Dirty/ { dirty = $2 } /^Rss/ { rss = $2 } END { print \"vpadd, 4 devices and 4 clients: \" dirty \" kB private and dirty (target 1024), \" rss \" kB resident\" }' smaps_rollup");

	for (int i = 0; i < PADS; i++)
		vpad_close(pads[i]);
	sleep(2);
	shell(rig.daemon,
	      "wakes() { cat task/*/status | awk '/ctxt_switches/ { n += $2 } END { print n }'; }; before=$(wakes); sleep 60; "
	      "echo \"vpadd, no client: $(($(wakes) - before)) wake-ups in a minute, $(find fd -lname '/dev/input/*' | wc -l) devices open\"");
	time_arrivals(&devices[0]);
	rig_stop(&rig);
	return EXIT_SUCCESS;
}
