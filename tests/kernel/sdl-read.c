/* A game that knows only SDL. Prints "ready", its controllers, then events. */
#include "config.h"

#include <SDL.h>
#include <err.h>

static void print_event(const SDL_Event *event)
{
	if (event->type == SDL_CONTROLLERBUTTONDOWN ||
	    event->type == SDL_CONTROLLERBUTTONUP)
		printf("%s %d\n",
		       SDL_GameControllerGetStringForButton(
			       event->cbutton.button),
		       event->cbutton.state);
	else if (event->type == SDL_CONTROLLERAXISMOTION)
		printf("%s %d\n",
		       SDL_GameControllerGetStringForAxis(event->caxis.axis),
		       event->caxis.value);
	else if (event->type == SDL_JOYBUTTONDOWN)
		printf("joystick button %d\n", event->jbutton.button);
}

int main(void)
{
	SDL_Event event;

	setlinebuf(stdout);
	if (SDL_Init(SDL_INIT_GAMECONTROLLER))
		errx(EXIT_FAILURE, "%s", SDL_GetError());
	for (int i = 0; i < SDL_NumJoysticks(); i++)
		printf("found %s: %s\n",
		       SDL_GameControllerOpen(i) ? "controller"
		       : SDL_JoystickOpen(i)	 ? "joystick"
						 : "nothing",
		       SDL_JoystickNameForIndex(i));
	puts("ready");
	while (SDL_WaitEvent(&event) && event.type != SDL_QUIT)
		print_event(&event);
	SDL_Quit();
	return EXIT_SUCCESS;
}
