#include "config.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "beat/builtin/charts.h"
#include "beat/screens/song-list.h"

#define SCAN_REFRESH (500 * NS_PER_MS)

static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789 ";

static const char *chosen_path(const struct library *library,
			       const struct song_list *list)
{
	return library->row_count ? library->rows[list->cursor].entry->path
				  : "";
}

static void move_to(const struct library *library, struct song_list *list,
		    const char *path)
{
	list->cursor = 0;
	for (size_t i = 0; i < library->row_count; i++)
		if (strcmp(library->rows[i].entry->path, path) == 0)
			list->cursor = (int)i;
}

/* Keeps the cursor on its chart. */
static void rearrange(struct library *library, struct song_list *list,
		      bool reload)
{
	char *path = copy_text(chosen_path(library, list));

	if (reload)
		library_reload(library);
	library_arrange(library, list->search);
	move_to(library, list, path);
	free(path);
}

static void type_character(struct song_list *list, uint32_t character)
{
	char bytes[MB_LEN_MAX];
	size_t size = wcrtomb(bytes, (wchar_t)character, NULL);

	if (size != (size_t)-1 && strlen(list->search) + size < SEARCH_SIZE)
		strncat(list->search, bytes, size);
}

static void erase_character(struct song_list *list)
{
	size_t length = strlen(list->search);

	while (length && (list->search[--length] & 0xc0) == 0x80)
		continue;
	list->search[length] = '\0';
}

/* On a controller, the turntable picks a letter. */
static void spell(struct song_list *list, enum action action)
{
	int at = list->letter ? (int)(strchr(letters, list->letter) - letters)
			      : -1;

	if (action == ACTION_UP || action == ACTION_DOWN)
		list->letter =
			letters[at < 0 ? 0
				       : move_cursor(at, sizeof(letters) - 1, 0,
						     action)];
	else if (action == ACTION_RIGHT && list->letter)
		type_character(list, list->letter);
	else if (action == ACTION_LEFT)
		erase_character(list);
}

/* False if the command is for the list instead. */
static bool edit_search(struct song_list *list, struct command command)
{
	if (command.key >= TERMINAL_UP || (!command.key && !command.action))
		return false;
	if (command.key == TERMINAL_BACKSPACE) {
		erase_character(list);
	} else if (command.key >= ' ') {
		type_character(list, command.key);
	} else if (command.action == ACTION_ACCEPT ||
		   command.action == ACTION_BACK) {
		list->searching = false;
		list->letter = '\0';
		if (command.action == ACTION_BACK)
			list->search[0] = '\0';
	} else {
		spell(list, command.action);
	}
	return true;
}

static void start(struct game *game, struct song_list *list,
		  enum performer performer)
{
	struct booking booking = { chosen_path(&game->library, list), performer,
				   0 };

	if (!*booking.path)
		return;
	perform(game, &booking, &(struct score){ 0 });
	rearrange(&game->library, list, true);
}

static void step_setting(struct game *game, struct song_list *list,
			 enum setting_id id, int steps)
{
	int *value = &game->store.settings[id];

	*value = setting_stepped(id, *value, steps);
	store_save_settings(&game->store, &game->notice);
	rearrange(&game->library, list, false);
}

static enum errand errand_of_key(uint32_t key)
{
	return key == '/'   ? ERRAND_SEARCH
	       : key == 'a' ? ERRAND_AUTOPLAY
	       : key == 'r' ? ERRAND_REPLAY
			    : ERRAND_NONE;
}

static void obey(struct game *game, struct song_list *list,
		 struct command command)
{
	enum errand errand = ERRAND_NONE;

	if (command.action == ACTION_ACCEPT)
		start(game, list, PERFORMER_PLAYER);
	else if (command.action == ACTION_LEFT ||
		 command.action == ACTION_RIGHT)
		step_setting(game, list, SETTING_MODE,
			     command.action == ACTION_LEFT ? -1 : 1);
	else if (command.action == ACTION_OPTIONS)
		errand = options_screen(game, true);
	else if (!command.action && command.key == 'o')
		step_setting(game, list, SETTING_SORT, 1);
	else if (!command.action)
		errand = errand_of_key(command.key);

	if (errand == ERRAND_SEARCH)
		list->searching = true;
	else if (errand != ERRAND_NONE)
		start(game, list,
		      errand == ERRAND_REPLAY ? PERFORMER_REPLAY
					      : PERFORMER_AUTOPLAY);
	if (command.action == ACTION_BACK)
		list->search[0] = '\0';
	if (command.action == ACTION_BACK || command.action == ACTION_OPTIONS)
		rearrange(&game->library, list, false);
}

void select_screen(struct game *game)
{
	struct library *library = &game->library;
	struct song_list list = { 0 };

	library_arrange(library, "");
	/* A newcomer starts on the gentlest chart for their keys. */
	if (!library->record_count)
		move_to(library, &list, BUILTIN_PREFIX "7k-beginner");
	for (;;) {
		bool scanning = library->scanning;

		if (library_is_stale(library))
			rearrange(library, &list, true);

		int page = draw_song_list(game, &list);
		struct command command = next_command(
			&game->input,
			scanning ? vpad_now() + SCAN_REFRESH : NEVER);
		if (command.action || command.key)
			game->notice.text[0] = '\0';
		if (list.searching && edit_search(&list, command)) {
			rearrange(library, &list, false);
			continue;
		}
		if (command.action == ACTION_BACK && !*list.search)
			return;
		list.cursor = move_cursor(list.cursor, (int)library->row_count,
					  page, command.action);
		obey(game, &list, command);
	}
}
