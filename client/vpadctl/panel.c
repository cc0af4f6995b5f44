#include "config.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "command.h"
#include "panel.h"
#include "screen.h"

/* The shortest tap must still be seen. */
#define AFTERGLOW (60 * NS_PER_MS)

enum {
	DIAL_WIDTH = 11,
	DIAL_HEIGHT = 5,
	DIAL_TEXT = 14,
	DISC_DOTS = 12,
	BAR_WIDTH = 15,
	BAR_NAME = 12,
	BAR_VALUE = 7,
};

struct light {
	int64_t until;
	double laps;
};

static void flow_break(struct flow *flow)
{
	flow->y += flow->height;
	flow->x = flow->height = 0;
}

/* Returns the column for something of this size on row flow->y, or 0. */
static int flow_place(struct flow *flow, int width, int height)
{
	bool wraps = flow->x && flow->x + 1 + width > COLS;

	if (flow->y + (wraps ? flow->height : 0) + height > flow->bottom) {
		flow->hidden++;
		return 0;
	}
	if (wraps)
		flow_break(flow);
	flow->height = MAX(flow->height, height);
	flow->x += 1 + width;
	return flow->x - width;
}

int flow_finish(struct flow *flow)
{
	flow_break(flow);
	if (flow->hidden)
		screen_print(flow->y++, 1, INK_FAINT,
			     "%d more in a larger window", flow->hidden);
	return flow->y;
}

void flow_button(struct flow *flow, const char *name, bool lit)
{
	int x = flow_place(flow, (int)strlen(name) + 2, 1);

	if (x)
		screen_print(flow->y, x, lit ? INK_LIT : INK_PLAIN,
			     lit ? "[%s]" : " %s ", name);
}

void flow_bar(struct flow *flow, const char *name, double level,
	      const char *value)
{
	int x = flow_place(flow, BAR_NAME + BAR_WIDTH + BAR_VALUE + 4, 1);
	int half = BAR_WIDTH / 2;
	long end = lround(fmax(fmin(level, 1), -1) * half);

	if (!x)
		return;
	ink(INK_PLAIN);
	terminal_text(flow->y, x + 1, BAR_NAME, name);
	x += BAR_NAME + 2;
	for (int i = -half; i <= half; i++) {
		bool filled = end && i >= MIN(end, 0) && i <= MAX(end, 0);

		screen_print(flow->y, x++, filled ? INK_GOOD : INK_FAINT, "%s",
			     filled ? terminal_glyph("█", "#")
			     : i    ? terminal_glyph("·", ".")
				    : terminal_glyph("│", "|"));
	}
	screen_print(flow->y, x + 1, INK_PLAIN, "%*s", BAR_VALUE, value);
}

/* A mark at (right, up), each from -1 to 1, on the dial at (y, x). */
static void mark(int y, int x, double right, double up, enum ink style,
		 const char *text)
{
	int half_height = DIAL_HEIGHT / 2, half_width = DIAL_WIDTH / 2 - 1;

	screen_print(y + half_height -
			     (int)lround(fmax(fmin(up, 1), -1) * half_height),
		     x + 1 + half_width +
			     (int)lround(fmax(fmin(right, 1), -1) * half_width),
		     style, "%s", text);
}

static void draw_stick(int y, int x, const struct vpad *pad, int control)
{
	struct vpad_position at = vpad_stick(pad, control);

	for (int up = -1; up <= 1; up++)
		for (int right = -1; right <= 1; right++)
			mark(y, x, right, up, INK_FAINT,
			     up || right ? terminal_glyph("·", ".") : "+");
	mark(y, x, at.x, at.y, vpad_held(pad, control) ? INK_GOOD : INK_PLAIN,
	     terminal_glyph("●", "O"));
	screen_print(y + 2, x + DIAL_WIDTH + 1, INK_PLAIN, "%+.2f %+.2f", at.x,
		     at.y);
	screen_print(y + 3, x + DIAL_WIDTH + 1, INK_PLAIN, "direction %d",
		     vpad_direction(pad, control));
}

static void draw_disc(int y, int x, float heading, double laps)
{
	/* A little over 1, so that both sides round alike. */
	const double radius = 1.001, step = 2 * M_PI / DISC_DOTS;
	long dot = lround((laps - floor(laps)) * DISC_DOTS) % DISC_DOTS;

	for (int i = 0; i < DISC_DOTS; i++)
		mark(y, x, sin(i * step) * radius, cos(i * step) * radius,
		     i != dot  ? INK_FAINT
		     : heading ? INK_GOOD
			       : INK_PLAIN,
		     i != dot ? terminal_glyph("·", ".")
			      : terminal_glyph("●", "O"));
	if (heading)
		mark(y, x, 0, 0, INK_GOOD,
		     heading > 0 ? terminal_glyph("↻", ">")
				 : terminal_glyph("↺", "<"));
	screen_print(y + 2, x + DIAL_WIDTH + 1, heading ? INK_LIT : INK_PLAIN,
		     "%s",
		     !heading	   ? "at rest"
		     : heading > 0 ? "[cw]"
				   : "[ccw]");
	screen_print(y + 3, x + DIAL_WIDTH + 1, INK_PLAIN, "%+.2f laps", laps);
}

static void flow_dial(struct flow *flow, const struct vpad *pad, int control,
		      const struct light *light)
{
	int x = flow_place(flow, DIAL_WIDTH + DIAL_TEXT, DIAL_HEIGHT);

	if (!x)
		return;
	ink(INK_TITLE);
	terminal_text(flow->y + 1, x + DIAL_WIDTH + 1, DIAL_TEXT - 1,
		      vpad_control_name(pad, control));
	if (vpad_control_kind(pad, control) == VPAD_KIND_STICK)
		draw_stick(flow->y, x, pad, control);
	else
		draw_disc(flow->y, x, vpad_value(pad, control), light->laps);
}

/* The same in one line, where there is no room for dials. */
static void flow_brief(struct flow *flow, const struct vpad *pad, int control)
{
	float heading = vpad_value(pad, control);
	char text[96];

	if (vpad_control_kind(pad, control) == VPAD_KIND_STICK)
		snprintf(text, sizeof(text), "%s %d",
			 vpad_control_name(pad, control),
			 vpad_direction(pad, control));
	else
		snprintf(text, sizeof(text), "%s %s",
			 vpad_control_name(pad, control),
			 !heading      ? " 0"
			 : heading > 0 ? "+1"
				       : "-1");
	flow_button(flow, text, vpad_held(pad, control));
}

void panel_update(struct panel *panel, const struct vpad *pad)
{
	int count = vpad_control_count(pad);

	if (count > panel->count)
		panel->lights = must_have(reallocarray(panel->lights, count,
						       sizeof(*panel->lights)));
	while (panel->count < count)
		panel->lights[panel->count++] = (struct light){ 0 };
	for (int i = 0; i < count; i++) {
		panel->lights[i].laps += vpad_turned(pad, i);
		if (vpad_pressed(pad, i))
			panel->lights[i].until = vpad_now() + AFTERGLOW;
	}
}

static bool has_dial(enum vpad_kind kind)
{
	return kind == VPAD_KIND_STICK || kind == VPAD_KIND_SCRATCH;
}

static void flow_dials(struct flow *flow, const struct panel *panel,
		       const struct vpad *pad)
{
	int count = 0, across = MAX(COLS / (1 + DIAL_WIDTH + DIAL_TEXT), 1);

	for (int i = 0; i < panel->count; i++)
		count += has_dial(vpad_control_kind(pad, i));

	int rows = (count + across - 1) / across * DIAL_HEIGHT;
	bool fit = flow->y + rows <= flow->bottom;
	for (int i = 0; i < panel->count; i++) {
		if (!has_dial(vpad_control_kind(pad, i)))
			continue;
		if (fit)
			flow_dial(flow, pad, i, &panel->lights[i]);
		else
			flow_brief(flow, pad, i);
	}
}

int panel_draw(const struct panel *panel, const struct vpad *pad, int top,
	       int bottom)
{
	struct flow flow = { .y = top, .bottom = bottom - 1 };
	int64_t now = vpad_now();
	char value[32];

	for (int i = 0; i < panel->count; i++)
		if (vpad_control_kind(pad, i) == VPAD_KIND_BUTTON)
			flow_button(&flow, vpad_control_name(pad, i),
				    vpad_held(pad, i) ||
					    now < panel->lights[i].until);
	flow_break(&flow);
	for (int i = 0; i < panel->count; i++) {
		if (vpad_control_kind(pad, i) != VPAD_KIND_AXIS)
			continue;
		snprintf(value, sizeof(value), "%+.3f", vpad_value(pad, i));
		flow_bar(&flow, vpad_control_name(pad, i), vpad_value(pad, i),
			 value);
	}
	flow_break(&flow);
	flow_dials(&flow, panel, pad);
	return flow_finish(&flow);
}
