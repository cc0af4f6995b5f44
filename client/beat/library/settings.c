#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "beat/judge/replay.h"
#include "beat/library/settings.h"
#include "common/nearest.h"

#define CHOICE(initial, names) initial, 0, ARRAY_LENGTH(names) - 1, 1, names

static const char *const switches[] = { "off", "on" };
static const char *const sides[] = { "left", "right" };
static const char *const orders[SORT_COUNT] = { "title", "artist", "level",
						"lamp",	 "score",  "folder" };
static const char *const filters[MODE_COUNT + 1] = { "all", "5K",  "7K",
						     "9K",  "10K", "14K" };

/* clang-format off */
const struct setting settings[SETTING_COUNT] = {
	[SETTING_GAUGE] = { "gauge", "Gauge", "",
		"Easy and normal: finish at 80%. Hard: never run out.",
		CHOICE(GAUGE_NORMAL, gauge_names) },
	[SETTING_LANES] = { "lanes", "Lanes", "",
		"Mirror or shuffle the keys' lanes.",
		CHOICE(ARRANGEMENT_NORMAL, arrangement_names) },
	[SETTING_AUTO_SCRATCH] = { "auto-scratch", "Auto-scratch", "",
		"The game plays the turntable; the score is assisted.",
		CHOICE(false, switches) },
	[SETTING_GREEN] = { "green", "Green number", "",
		"How long a note is in view, in 1/600 s. Lower is faster.",
		500, 100, 2000, 10, NULL },
	[SETTING_COVER] = { "cover", "Lane cover", "%",
		"Hides the top of the lanes, keeping the green number.",
		0, 0, 80, 5, NULL },
	[SETTING_TURNTABLE] = { "turntable", "Turntable side", "",
		"Where the scratch lane is drawn in single play.",
		CHOICE(0, sides) },
	[SETTING_SORT] = { "sort", "Sort by", "",
		"The order of the song list.",
		CHOICE(SORT_TITLE, orders) },
	[SETTING_MODE] = { "mode", "Key mode", "",
		"The charts that the song list shows.",
		CHOICE(0, filters) },
	[SETTING_OFFSET] = { "offset", "Audio offset", " ms",
		"Raise it if you follow the sound and get SLOW.",
		0, -500, 500, 1, NULL },
	[SETTING_DISPLAY_OFFSET] = { "display-offset", "Display offset", " ms",
		"Raise it if you follow the notes and get SLOW.",
		0, -500, 500, 1, NULL },
	[SETTING_VOLUME] = { "volume", "Volume", "%",
		"Of the music and the keysounds.",
		50, 0, 100, 5, NULL },
	[SETTING_BUFFER] = { "buffer", "Audio buffer", " ms",
		"Lower for quicker keysounds; raise it if the sound crackles.",
		16, 4, 500, 4, NULL },
	[SETTING_FPS] = { "fps", "Frame rate", " fps",
		"Lower it on a slow link. It does not affect judging.",
		120, 10, 1000, 10, NULL },
};
/* clang-format on */

const char *setting_text(enum setting_id id, int value,
			 char text[SETTING_TEXT_SIZE])
{
	if (settings[id].choices)
		return settings[id].choices[value];
	snprintf(text, SETTING_TEXT_SIZE, "%d", value);
	return text;
}

static bool parse_choice(const struct setting *setting, const char *text,
			 int *value, struct problem *problem)
{
	char names[128] = "";

	for (*value = 0; *value <= setting->maximum; ++*value) {
		size_t length = strlen(names);

		if (strcasecmp(text, setting->choices[*value]) == 0)
			return true;
		snprintf(names + length, sizeof(names) - length, "%s%s",
			 length ? ", " : "", setting->choices[*value]);
	}
	return fail(problem, "%s must be one of %s", setting->name, names);
}

static bool parse_number(const struct setting *setting, const char *text,
			 int *value, struct problem *problem)
{
	char *end;
	long number = strtol(text, &end, 10);

	if (end == text || *end || number < setting->minimum ||
	    number > setting->maximum)
		return fail(problem, "%s must be a whole number from %d to %d",
			    setting->name, setting->minimum, setting->maximum);
	*value = (int)number;
	return true;
}

bool setting_parse(const char *assignment, enum setting_id *id, int *value,
		   struct problem *problem)
{
	int length = (int)strcspn(assignment, "=");
	const char *text = assignment + length + (assignment[length] == '=');
	char name[64];
	struct nearest nearest = { .typed = name };

	snprintf(name, sizeof(name), "%.*s", length, assignment);
	for (*id = 0; *id < SETTING_COUNT; ++*id) {
		const struct setting *setting = &settings[*id];

		if (strcasecmp(name, setting->name) == 0)
			return (setting->choices ? parse_choice : parse_number)(
				setting, text, value, problem);
		nearest_offer(&nearest, setting->name);
	}
	return fail(problem, "there is no setting \"%s\"%s", name,
		    nearest_hint(&nearest));
}

int setting_stepped(enum setting_id id, int value, int steps)
{
	const struct setting *setting = &settings[id];
	int count = setting->maximum + 1;

	value += steps * setting->step;
	if (setting->choices)
		return (value % count + count) % count;
	return CLAMP(value, setting->minimum, setting->maximum);
}
