/* How the song select screen looks. */
#pragma once

#include "beat/screens/screens.h"

#define SEARCH_SIZE 128

struct song_list {
	int cursor;
	char search[SEARCH_SIZE];
	bool searching;
	char letter; /* that the controller would add to the search, or 0 */
};

/* Returns the number of charts in view. */
int draw_song_list(const struct game *game, const struct song_list *list);
