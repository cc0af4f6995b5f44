#include "config.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "beat/screens/draw.h"

#define MAX_CONTENT_WIDTH 132
#define TEXT_SIZE 1024

#define FORMAT_INTO(text, format)                                              \
	do {                                                                   \
		va_list arguments;                                             \
		va_start(arguments, format);                                   \
		vsnprintf(text, sizeof(text), format, arguments);              \
		va_end(arguments);                                             \
	} while (0)

const int grade_colors[GRADE_COUNT] = { COLOR_ACCENT, COLOR_GOLD, COLOR_LEAF,
					COLOR_VIOLET, COLOR_ROSE, COLOR_ROSE };
const int lamp_colors[LAMP_COUNT] = { COLOR_FAINT, COLOR_ROSE,	 COLOR_VIOLET,
				      COLOR_LEAF,  COLOR_ACCENT, COLOR_BRIGHT,
				      COLOR_GOLD };
const int difficulty_colors[DIFFICULTY_COUNT] = { COLOR_TEXT,	COLOR_LEAF,
						  COLOR_ACCENT, COLOR_AMBER,
						  COLOR_ROSE,	COLOR_VIOLET };

/* Black stays black in eight colours: white notes need it on a light theme. */
static int paper_or(int color)
{
	bool dark = color >= COLOR_PAPER && color <= COLOR_BAND;

	return dark && terminal_colors() == 8 ? COLOR_BLACK : color;
}

void pen_on(int color, int background, attr_t attributes)
{
	if (terminal_colors() < 256 && color == COLOR_LINE)
		attributes |= A_DIM;
	terminal_style(paper_or(color), paper_or(background), attributes);
}

void pen(int color)
{
	pen_on(color, COLOR_PAPER, A_NORMAL);
}

void bold_pen(int color)
{
	pen_on(color, COLOR_PAPER, A_BOLD);
}

void badge_pen(int color)
{
	pen_on(COLOR_PAPER, color, terminal_colors() ? A_NORMAL : A_REVERSE);
}

void draw_run(int y, int x, int width, wchar_t character)
{
	cchar_t cell;

	setcchar(&cell, (wchar_t[]){ character, 0 }, A_NORMAL, 0, NULL);
	if (width > 0)
		mvhline_set(y, x, &cell, width);
}

void draw_rule(int y, int x, int width)
{
	pen(COLOR_LINE);
	draw_run(y, x, width, terminal_unicode() ? L'─' : '-');
}

/* `halves` of the spare columns go before the text. */
static void draw_aligned(struct box box, int row, int halves, const char *text)
{
	int spare = halves ? box.width - terminal_text_width(text) : 0;
	int indent = MAX(spare, 0) * halves / 2;

	if (row >= 0 && row < box.height)
		terminal_text(box.y + row, box.x + indent, box.width - indent,
			      text);
}

void draw_left(struct box box, int row, const char *format, ...)
{
	char text[TEXT_SIZE];

	FORMAT_INTO(text, format);
	draw_aligned(box, row, 0, text);
}

void draw_centered(struct box box, int row, const char *format, ...)
{
	char text[TEXT_SIZE];

	FORMAT_INTO(text, format);
	draw_aligned(box, row, 1, text);
}

void draw_right(struct box box, int row, const char *format, ...)
{
	char text[TEXT_SIZE];

	FORMAT_INTO(text, format);
	draw_aligned(box, row, 2, text);
}

void draw_figure(struct box box, int row, const char *label, int color,
		 const char *format, ...)
{
	char text[TEXT_SIZE];

	if (row >= box.height)
		return;
	FORMAT_INTO(text, format);
	pen(COLOR_FAINT);
	draw_run(box.y + row, box.x, box.width, ' ');
	draw_aligned(box, row, 0, label);
	bold_pen(color);
	draw_aligned(box, row, 2, text);
}

/* The bytes of the most whole words that fit, or else of whole characters. */
static size_t line_length(const char *text, int width)
{
	char line[TEXT_SIZE] = "";
	size_t words = 0, characters = 0;

	for (size_t length = 1; length < sizeof(line); length++) {
		line[length - 1] = text[length - 1];
		if ((text[length] & 0xc0) == 0x80)
			continue;
		if (characters && terminal_text_width(line) > width)
			break;
		characters = length;
		if (!text[length])
			return length;
		if (text[length] == ' ')
			words = length;
	}
	return words ? words : MAX(characters, 1);
}

int draw_wrapped(struct box box, int row, const char *text)
{
	while (*text && row < box.height) {
		size_t length = line_length(text, box.width);

		draw_left(box, row++, "%.*s", (int)length, text);
		text += length + strspn(text + length, " ");
	}
	return row;
}

void draw_progress(struct box box, int row, double fraction, int color)
{
	int filled = (int)(CLAMP(fraction, 0, 1) * box.width);

	if (row >= box.height)
		return;
	draw_rule(box.y + row, box.x, box.width);
	pen(color);
	draw_run(box.y + row, box.x, filled, terminal_unicode() ? L'━' : '=');
}

void draw_column(struct box box, int column, double fraction)
{
	const wchar_t *levels =
		terminal_unicode() ? L" ▁▂▃▄▅▆▇█" : L" __.oo###";
	int eighths = (int)(CLAMP(fraction, 0, 1) * 8 * box.height + 0.99);

	for (int row = 0; 8 * row < eighths; row++)
		draw_run(box.y + box.height - 1 - row, box.x + column, 1,
			 levels[MIN(eighths - 8 * row, 8)]);
}

/* Three pixels by five: an octal digit for each row. */
static unsigned big_shape(char letter)
{
	static const char letters[] = "0123456789ABCDEFPTV";
	static const unsigned shapes[] = {
		075557, 026227, 071747, 071717, 055711, 074717, 074757,
		071111, 075757, 075717, 025755, 065656, 034443, 065556,
		074647, 074644, 065644, 072222, 055552,
	};
	const char *found = strchr(letters, letter);

	return found ? shapes[found - letters] : 0;
}

void draw_big(struct box box, int row, const char *text, int color)
{
	int width = BIG_WIDTH * (int)strlen(text) - 2;
	int x = box.x + (box.width - width) / 2;

	bold_pen(color);
	if (width > box.width || row + BIG_HEIGHT > box.height) {
		draw_centered(box, row + BIG_HEIGHT / 2, "%s", text);
		return;
	}
	pen(color);
	for (; *text; text++, x += BIG_WIDTH)
		for (int pixel = 0; pixel < 3 * BIG_HEIGHT; pixel++) {
			bool set = big_shape(*text) >> (14 - pixel) & 1;

			draw_run(box.y + row + pixel / 3, x + 2 * (pixel % 3),
				 2,
				 !set		      ? ' '
				 : terminal_unicode() ? L'█'
						      : '#');
		}
}

int draw_counts(struct box box, int row, const struct score *score)
{
	for (enum grade grade = 0; grade < GRADE_COUNT; grade++)
		draw_figure(box, row++, grade_names[grade], grade_colors[grade],
			    "%d", score->counts[grade]);
	draw_figure(box, row++, "FAST / SLOW", COLOR_TEXT, "%d / %d",
		    score->fast, score->slow);
	return row;
}

struct box narrowed(struct box box, int width)
{
	width = MIN(width, box.width);
	box.x += (box.width - width) / 2;
	box.width = width;
	return box;
}

static struct box content_row(int y)
{
	return narrowed((struct box){ y, 1, 1, COLS - 2 }, MAX_CONTENT_WIDTH);
}

static void band_pen(int color, attr_t attributes)
{
	pen_on(color, COLOR_BAND,
	       terminal_colors() == 256 ? attributes : attributes | A_REVERSE);
}

struct box draw_frame(const char *heading, const char *aside)
{
	struct box box = content_row(0);

	pen(COLOR_TEXT);
	for (int y = 1; y < LINES; y++)
		draw_run(y, 0, COLS, ' ');
	band_pen(COLOR_TEXT, A_NORMAL);
	draw_run(0, 0, COLS, ' ');
	draw_right(box, 0, "%s", aside);
	if (terminal_colors() == 256)
		band_pen(COLOR_ACCENT, A_BOLD);
	terminal_text(0, box.x, box.width - terminal_text_width(aside) - 1,
		      heading);
	box.y = 2;
	box.height = LINES - 4;
	return box;
}

void draw_hints(const char *hints)
{
	struct box box = content_row(LINES - 1);
	char *words = copy_text(hints), *rest = words;

	pen(COLOR_TEXT);
	draw_run(box.y, 0, COLS, ' ');
	for (int i = 0, x = box.x; rest; i++) {
		if (i % 2)
			pen(COLOR_FAINT);
		else
			bold_pen(COLOR_TEXT);
		x += terminal_text(box.y, x, box.x + box.width - x,
				   strsep(&rest, "\t"));
		x += i % 2 ? 2 : 1;
	}
	free(words);
}

void draw_notice(const char *text)
{
	struct box box = content_row(LINES - 2);

	pen(COLOR_AMBER);
	draw_run(box.y, 0, COLS, ' ');
	draw_left(box, 0, "%s", text);
}

int first_in_view(int cursor, int count, int rows)
{
	return CLAMP(cursor - rows / 2, 0, count - rows);
}

const char *duration_text(int64_t seconds)
{
	static char texts[2][32];
	static int turn;

	turn = !turn;
	snprintf(texts[turn], sizeof(texts[turn]), "%" PRId64 ":%02d",
		 seconds / 60, (int)(seconds % 60));
	return texts[turn];
}
