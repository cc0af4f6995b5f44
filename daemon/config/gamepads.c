#include "config.h"

#include "gamepads.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/macros.h"

enum {
	GUID_DIGITS = 4 * GUID_WORDS,
	MAX_LINES = 16384,
	MAX_QUOTED = 40,
};

/* The words of a GUID. A device with no vendor has its name from VENDOR on. */
enum {
	BUS = 0,
	CRC = 1,
	VENDOR = 2,
	PRODUCT = 4,
	VERSION_WORD = 6,
};

struct gamepad_database {
	struct gamepad_line *entries;
	size_t count, capacity;
};

struct span {
	const char *start, *end;
};

static const struct {
	const char *name;
	const char *label;
} parts[PART_COUNT] = {
	[PART_SOUTH] = { "south", "South button" },
	[PART_EAST] = { "east", "East button" },
	[PART_WEST] = { "west", "West button" },
	[PART_NORTH] = { "north", "North button" },
	[PART_LEFT_SHOULDER] = { "leftshoulder", "Left shoulder" },
	[PART_RIGHT_SHOULDER] = { "rightshoulder", "Right shoulder" },
	[PART_LEFT_TRIGGER] = { "lefttrigger", "Left trigger" },
	[PART_RIGHT_TRIGGER] = { "righttrigger", "Right trigger" },
	[PART_BACK] = { "back", "Back button" },
	[PART_START] = { "start", "Start button" },
	[PART_LEFT_STICK] = { "leftstick", "Left stick click" },
	[PART_RIGHT_STICK] = { "rightstick", "Right stick click" },
	[PART_GUIDE] = { "guide", "Guide button" },
	[PART_UP] = { "dpup", "D-pad up" },
	[PART_DOWN] = { "dpdown", "D-pad down" },
	[PART_LEFT] = { "dpleft", "D-pad left" },
	[PART_RIGHT] = { "dpright", "D-pad right" },
	[PART_LEFT_X] = { "leftx", "Left stick X" },
	[PART_LEFT_Y] = { "lefty", "Left stick Y" },
	[PART_RIGHT_X] = { "rightx", "Right stick X" },
	[PART_RIGHT_Y] = { "righty", "Right stick Y" },
	[PART_MISC] = { "misc1", "Share button" },
	[PART_PADDLE1] = { "paddle1", "Paddle 1" },
	[PART_PADDLE2] = { "paddle2", "Paddle 2" },
	[PART_PADDLE3] = { "paddle3", "Paddle 3" },
	[PART_PADDLE4] = { "paddle4", "Paddle 4" },
	[PART_TOUCHPAD] = { "touchpad", "Touchpad click" },
};

static size_t length(struct span text)
{
	return text.end - text.start;
}

static bool is_word(struct span text, const char *word)
{
	return length(text) && (*text.start | ' ') == *word &&
	       length(text) == strlen(word) &&
	       !strncasecmp(text.start, word, length(text));
}

static struct span trim(struct span text)
{
	while (length(text) && isspace((unsigned char)*text.start))
		text.start++;
	while (length(text) && isspace((unsigned char)text.end[-1]))
		text.end--;
	return text;
}

/* Takes what comes before the next separator, or all that is left. */
static struct span take_until(struct span *text, char separator)
{
	const char *found = memchr(text->start, separator, length(*text));
	struct span taken = { text->start, found ? found : text->end };

	text->start = found ? found + 1 : text->end;
	return trim(taken);
}

static bool take(struct span *text, char wanted)
{
	if (!length(*text) || tolower((unsigned char)*text->start) != wanted)
		return false;
	text->start++;
	return true;
}

static int take_sign(struct span *text)
{
	return take(text, '+') ? 1 : -take(text, '-');
}

/* Returns -1 unless there is a number below the limit. */
static int take_number(struct span *text, int limit)
{
	const char *start = text->start;
	int number = 0;

	while (length(*text) && isdigit((unsigned char)*text->start) &&
	       number < limit)
		number = number * 10 + *text->start++ - '0';
	return text->start > start && number < limit ? number : -1;
}

static int find_part(struct span name)
{
	static const char *const letters[] = { "a", "b", "x", "y" };
	bool letter = length(name) == 1;
	int count = letter ? ARRAY_LENGTH(letters) : PART_COUNT;

	for (int part = 0; part < count; part++)
		if (is_word(name, letter ? letters[part] : parts[part].name))
			return part;
	return -1;
}

int gamepad_part(const char *name)
{
	return find_part((struct span){ name, name + strlen(name) });
}

const char *gamepad_part_name(int part)
{
	return part < PART_COUNT ? parts[part].name : NULL;
}

const char *gamepad_part_label(int part)
{
	return parts[part].label;
}

enum gamepad_shape gamepad_part_shape(int part)
{
	if (part >= PART_LEFT_X && part <= PART_RIGHT_Y)
		return GAMEPAD_STICK;
	if (part == PART_LEFT_TRIGGER || part == PART_RIGHT_TRIGGER)
		return GAMEPAD_TRIGGER;
	return GAMEPAD_BUTTON;
}

/* "0.4": the hat, then 1 for up, 2 for right, 4 for down or 8 for left. */
static int take_hat(struct span *text, struct gamepad_binding *binding)
{
	int hat = take_number(text, 4);
	int mask = take(text, '.') ? take_number(text, 9) : -1;

	if (hat < 0 || mask <= 0 || mask & (mask - 1))
		return -1;
	binding->half = mask & (2 | 4) ? 1 : -1;
	return 2 * hat + !!(mask & (1 | 4));
}

static bool parse_input(struct span text, struct gamepad_binding *binding)
{
	int half = take_sign(&text);
	int index = -1;

	if (take(&text, 'b')) {
		binding->input = GAMEPAD_KEY;
		index = take_number(&text, KEY_MAX);
	} else if (take(&text, 'h')) {
		binding->input = GAMEPAD_HAT;
		index = take_hat(&text, binding);
	} else if (take(&text, 'a')) {
		binding->input = GAMEPAD_AXIS;
		index = take_number(&text, ABS_CNT);
		binding->half = half;
		binding->inverted = take(&text, '~');
	}
	binding->index = index;
	return index >= 0 && !length(text);
}

static bool parse_word(const char *digits, uint16_t *word)
{
	char copy[5] = { 0 };

	memcpy(copy, digits, 4);
	*word = strtoul(copy, NULL, 16);
	return strspn(copy, "0123456789abcdefABCDEF") == 4;
}

/* Fields that newer versions of SDL add are passed over. */
static bool parse_field(struct span field, struct gamepad_line *entry)
{
	if (!memchr(field.start, ':', length(field)))
		return !length(field);

	struct span name = take_until(&field, ':');
	struct gamepad_binding binding = { .part_half = take_sign(&name) };
	int part = find_part(name);

	field = trim(field);
	if (is_word(name, "crc"))
		return length(field) == 4 &&
		       parse_word(field.start, &entry->guid[CRC]);
	if (part < 0 || !length(field))
		return true;
	if (!parse_input(field, &binding))
		return false;

	struct gamepad_binding *pair = entry->bindings[part];

	pair[pair->input != GAMEPAD_UNBOUND] = binding;
	return true;
}

static bool parse_guid(struct span text, uint16_t guid[GUID_WORDS])
{
	if (length(text) != GUID_DIGITS)
		return false;
	for (int i = 0; i < GUID_WORDS; i++) {
		if (!parse_word(text.start + 4 * i, &guid[i]))
			return false;
		guid[i] = __builtin_bswap16(guid[i]);
	}
	return true;
}

static bool is_for_linux(struct span line)
{
	static const char field[] = "platform:";
	const char *found =
		memmem(line.start, length(line), field, strlen(field));

	if (!found)
		return true;
	line.start = found + strlen(field);
	return is_word(take_until(&line, ','), "linux");
}

static struct gamepad_line *add_entry(struct gamepad_database *database)
{
	if (database->count == database->capacity) {
		size_t capacity = 2 * database->capacity + 1;
		struct gamepad_line *entries = reallocarray(
			database->entries, capacity, sizeof(*entries));

		if (!entries)
			return NULL;
		database->entries = entries;
		database->capacity = capacity;
	}
	return memset(&database->entries[database->count++], 0,
		      sizeof(struct gamepad_line));
}

/* Returns NULL, or what is wrong with `field`. */
static const char *parse_line(struct gamepad_database *database,
			      struct span line, struct span *field)
{
	if (!length(line) || *line.start == '#' || !is_for_linux(line))
		return NULL;
	*field = take_until(&line, ',');
	/* These stand for SDL's own drivers, not for a device. */
	if (is_word(*field, "xinput") || is_word(*field, "hidapi") ||
	    is_word(*field, "default"))
		return NULL;
	if (database->count == MAX_LINES)
		return "is past the limit of 16384 controllers";

	struct gamepad_line *entry = add_entry(database);

	if (!entry)
		return "does not fit in memory";
	if (!parse_guid(*field, entry->guid))
		return "is not a GUID of 32 hexadecimal digits";
	take_until(&line, ',');
	if (!length(line))
		return "needs a name and bindings after it";
	while (length(line)) {
		*field = take_until(&line, ',');
		if (!parse_field(*field, entry))
			return "is not a binding such as a:b0, leftx:a0 or dpup:h0.1";
	}
	return NULL;
}

static void explain(int line, struct span field, const char *cause, char *error,
		    size_t error_size)
{
	char quoted[MAX_QUOTED + 1] = { 0 };

	for (size_t i = 0; i < length(field) && i < MAX_QUOTED; i++)
		quoted[i] = isprint((unsigned char)field.start[i])
				    ? field.start[i]
				    : '?';
	snprintf(error, error_size, "%d: \"%s\" %s", line, quoted, cause);
}

/* Files get joined, so any line may have a byte order mark. */
static struct span without_mark(struct span line)
{
	static const char mark[] = "\xef\xbb\xbf";

	if (length(line) >= strlen(mark) &&
	    !memcmp(line.start, mark, strlen(mark)))
		line.start += strlen(mark);
	return trim(line);
}

struct gamepad_database *gamepad_database_parse(const char *text, size_t size,
						char *error, size_t error_size)
{
	struct gamepad_database *database = calloc(1, sizeof(*database));
	struct span rest = { text, text + size }, lines = { text, text };
	const char *cause = !database ? "out of memory" : NULL;

	if (size && memchr(text, '\0', size))
		cause = "a NUL byte: this is UTF-16 or not text; save it as UTF-8";
	if (cause)
		snprintf(error, error_size, "1: %s", cause);
	for (int number = 1; !cause && length(lines) + length(rest); number++) {
		struct span field;

		/* A line may also end in a bare carriage return. */
		if (!length(lines))
			lines = take_until(&rest, '\n');
		cause = parse_line(database,
				   without_mark(take_until(&lines, '\r')),
				   &field);
		if (cause)
			explain(number, field, cause, error, error_size);
	}
	if (!cause)
		return database;
	gamepad_database_free(database);
	return NULL;
}

void gamepad_database_free(struct gamepad_database *database)
{
	if (database)
		free(database->entries);
	free(database);
}

/* CRC-16/ARC. */
static uint16_t name_crc(const char *name)
{
	uint16_t crc = 0;

	for (; *name; name++) {
		crc ^= (unsigned char)*name;
		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xa001 : 0);
	}
	return crc;
}

static void make_guid(const struct input_id *id, const char *name,
		      uint16_t guid[GUID_WORDS])
{
	guid[BUS] = id->bustype;
	guid[CRC] = name_crc(name);
	if (id->vendor) {
		guid[VENDOR] = id->vendor;
		guid[PRODUCT] = id->product;
		guid[VERSION_WORD] = id->version;
		return;
	}
	for (int i = 0; i < 2 * (GUID_WORDS - VENDOR) - 1 && name[i]; i++)
		guid[VENDOR + i / 2] |= (unsigned char)name[i] << i % 2 * 8;
}

/* 0 for another device; more for a closer fit. */
static int fit(const uint16_t *line, const uint16_t *device, bool versioned)
{
	/* Sony's drivers set this bit to announce another layout. */
	const uint16_t relaid = 0x8000;

	for (int i = GUID_WORDS - 1; i >= 0; i--) {
		uint16_t differences = line[i] ^ device[i];

		if (i == VERSION_WORD && versioned)
			differences &= relaid;
		if (differences && (i != CRC || line[CRC]))
			return 0;
	}
	return 1 + !!line[CRC] +
	       2 * (line[VERSION_WORD] == device[VERSION_WORD]);
}

const struct gamepad_line *
gamepad_database_find(const struct gamepad_database *database,
		      const struct input_id *id, const char *name)
{
	const struct gamepad_line *found = NULL;
	uint16_t guid[GUID_WORDS] = { 0 };
	int best = 1;

	if (!database)
		return NULL;
	make_guid(id, name, guid);
	for (size_t i = 0; i < database->count; i++) {
		int score = fit(database->entries[i].guid, guid, id->vendor);

		if (score >= best) {
			best = score;
			found = &database->entries[i];
		}
	}
	return found;
}
