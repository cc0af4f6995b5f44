#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "pad.h"

static const char *const kind_names[] = {
	[VPAD_KIND_BUTTON] = "a button",
	[VPAD_KIND_SCRATCH] = "a scratch",
	[VPAD_KIND_STICK] = "a stick",
	[VPAD_KIND_AXIS] = "an axis",
};

struct builder {
	struct pad *pad;
	struct report *report;
	bool full; /* a limit was hit; the rest would only repeat the error */
};

/* Makes room for one more item in an array that doubles at powers of two. */
static void *with_room(void *items, int count, size_t size)
{
	if (count & (count - 1))
		return items;
	return reallocarray(items, count ? 2 * count : 1, size);
}

static bool give_up(struct builder *builder, struct place place,
		    const char *what, int count, int limit)
{
	builder->full = true;
	if (count < limit)
		return report_error(builder->report, place, "out of memory");
	return report_error(builder->report, place,
			    "more %s than a pad's limit of %d", what, limit);
}

static int find_control(struct builder *builder, const char *name,
			struct place place)
{
	struct pad *pad = builder->pad;
	struct pad_control *controls = NULL;

	/* A control's keys are usually together, so look back. */
	for (int i = pad->control_count - 1; i >= 0; i--)
		if (!strcmp(pad->controls[i].name, name))
			return i;
	if (!text_check_name("control", name, place, builder->report))
		return -1;
	if (pad->control_count < MAX_PAD_CONTROLS)
		controls = with_room(pad->controls, pad->control_count,
				     sizeof(*controls));
	if (!controls) {
		give_up(builder, place, "controls", pad->control_count,
			MAX_PAD_CONTROLS);
		return -1;
	}
	pad->controls = controls;
	controls[pad->control_count] = (struct pad_control){ 0 };
	memcpy(controls[pad->control_count].name, name, strlen(name));
	return pad->control_count++;
}

static bool add_setting(struct builder *builder, const struct setting *setting)
{
	struct pad *pad = builder->pad;
	struct setting *settings = NULL;

	if (pad->setting_count < MAX_SETTINGS)
		settings = with_room(pad->settings, pad->setting_count,
				     sizeof(*settings));
	if (!settings)
		return give_up(builder, setting->entry->place,
			       "sources and options", pad->setting_count,
			       MAX_SETTINGS);
	pad->settings = settings;
	settings[pad->setting_count++] = *setting;
	return true;
}

static bool source_suits(const struct setting *setting, struct report *report)
{
	const struct source *source = &setting->source;
	const char *cause = NULL;
	char code[64];

	if (setting->suffix == SUFFIX_SPIN && !source_is_axis(source))
		cause = "is no axis; bind keys and buttons to .cw and .ccw";
	else if (setting->suffix == SUFFIX_SPIN && source->half)
		cause = "is half an axis, but .spin takes a whole one; ~ reverses it";
	else if (source->exact && !suffix_is_digital(setting->suffix))
		cause = "is only down or up; bind it to a button or a direction";
	else if (suffix_is_digital(setting->suffix) && source->inverted &&
		 !source_is_axis(source))
		cause = "is no axis, so it takes no ~";
	if (!cause)
		return true;
	source_spell_code(source, code, sizeof(code));
	return report_error(report, setting->entry->place, "'%s' %s", code,
			    cause);
}

static void read_sources(struct builder *builder, struct setting *setting)
{
	const char *cursor = setting->entry->value;
	char item[256];

	while (!builder->full && !report_full(builder->report) &&
	       text_next_item(&cursor, item, sizeof(item))) {
		setting->has_source = true;
		if (source_parse(&setting->source, item,
				 &builder->pad->selectors,
				 setting->entry->place, builder->report) &&
		    source_suits(setting, builder->report))
			add_setting(builder, setting);
	}
}

static void read_entry(struct builder *builder, const struct entry *entry,
		       int layer)
{
	char name[2 * NAME_SIZE];
	const char *dot = strchrnul(entry->key, '.');
	int suffix = *dot ? suffix_parse(dot + 1, entry->place, builder->report)
			  : SUFFIX_NONE;

	snprintf(name, sizeof(name), "%.*s", (int)(dot - entry->key),
		 entry->key);

	int control =
		suffix < 0 ? -1 : find_control(builder, name, entry->place);
	if (control < 0)
		return;

	struct setting setting = { .control = control,
				   .suffix = suffix,
				   .entry = entry,
				   .layer = layer };
	struct options ignored = { 0 };

	if (!suffix_is_option(suffix)) {
		/* The control has this kind even if no source is left. */
		builder->pad->controls[control].kind = suffix_kind(suffix);
		read_sources(builder, &setting);
	} else if (*entry->value &&
		   !option_parse(&ignored, suffix, entry->value, entry->place,
				 builder->report)) {
		return;
	}
	if (!setting.has_source)
		add_setting(builder, &setting);
}

static void drop_replaced(struct pad *pad)
{
	int newest[MAX_PAD_CONTROLS][SUFFIX_COUNT];
	int kept = 0;

	for (int i = 0; i < pad->setting_count; i++)
		newest[pad->settings[i].control][pad->settings[i].suffix] =
			pad->settings[i].layer;
	for (int i = 0; i < pad->setting_count; i++) {
		const struct setting *setting = &pad->settings[i];

		if (setting->layer == newest[setting->control][setting->suffix])
			pad->settings[kept++] = *setting;
	}
	pad->setting_count = kept;
}

static void decide_kinds(struct pad *pad, struct report *report)
{
	const struct entry *first[MAX_PAD_CONTROLS] = { NULL }, *blamed = NULL;

	for (int i = 0; i < pad->setting_count; i++) {
		const struct setting *setting = &pad->settings[i];
		struct pad_control *control = &pad->controls[setting->control];
		const struct entry **decider = &first[setting->control];
		enum vpad_kind kind = suffix_kind(setting->suffix);

		if (!setting->has_source || setting->entry == blamed)
			continue;
		if (!*decider) {
			*decider = setting->entry;
			control->kind = kind;
		} else if (kind != control->kind) {
			blamed = setting->entry;
			report_error(
				report, blamed->place,
				"'%s' would make %s %s, but '%s' makes it %s (%s, line %d)",
				blamed->key, control->name, kind_names[kind],
				(*decider)->key, kind_names[control->kind],
				(*decider)->place.file, (*decider)->place.line);
		}
	}
}

static void report_stray_option(const struct pad *pad,
				const struct setting *setting,
				struct report *report)
{
	struct nearest nearest = {
		.typed = pad->controls[setting->control].name
	};

	for (int i = 0; i < pad->control_count; i++)
		if (pad->controls[i].kind)
			nearest_offer(&nearest, pad->controls[i].name);
	report_error(report, setting->entry->place,
		     "an option for unknown control '%s'%s", nearest.typed,
		     nearest_hint(&nearest));
}

static void apply_options(struct pad *pad, struct report *report)
{
	for (int i = 0; i < pad->control_count; i++)
		pad->controls[i].options =
			options_default(pad->controls[i].kind);
	for (int i = 0; i < pad->setting_count && !report_full(report); i++) {
		const struct setting *setting = &pad->settings[i];
		const struct entry *entry = setting->entry;
		struct pad_control *control = &pad->controls[setting->control];

		if (!suffix_is_option(setting->suffix))
			continue;
		if (!control->kind)
			report_stray_option(pad, setting, report);
		else if (*entry->value)
			option_parse(&control->options, setting->suffix,
				     entry->value, entry->place, report);
		/* No error: a later text may have changed the kind. */
		if (control->kind && *entry->value &&
		    !option_suits(setting->suffix, control->kind))
			report_warning(report, entry->place,
				       "'%s' has no effect on %s", entry->key,
				       kind_names[control->kind]);
	}
}

static void read_pad(struct pad *pad, const char *name, struct report *report)
{
	struct builder builder = { .pad = pad, .report = report };

	pad->control_count = pad->setting_count = 0;
	for (int layer = 0; name && layer < pad->layers.count; layer++) {
		const struct section *section = text_section(
			pad->layers.texts[layer], SECTION_PAD, name);

		for (const struct entry *entry = section ? section->entries
							 : NULL;
		     entry && !builder.full && !report_full(report);
		     entry = entry->next)
			read_entry(&builder, entry, layer);
	}
	if (builder.full)
		return;
	drop_replaced(pad);
	decide_kinds(pad, report);
	apply_options(pad, report);
}

static bool named_from(const struct layers *layers, int first, const char *name)
{
	for (int layer = first; layer < layers->count; layer++)
		if (text_section(layers->texts[layer], SECTION_PAD, name))
			return true;
	return false;
}

static int read_pads(struct pad *pad, int first_unchecked, const char *name,
		     struct report *report)
{
	const struct section *sections[MAX_PADS];
	int count = layers_sections(&pad->layers, SECTION_PAD, sections,
				    MAX_PADS, report);
	struct nearest nearest = { .typed = name };
	const char *wanted = NULL;

	for (int i = 0; i < count; i++) {
		const char *other = sections[i]->name;

		if (name && !strcasecmp(name, other))
			wanted = other;
		else if (named_from(&pad->layers, first_unchecked, other))
			read_pad(pad, other, report);
	}
	read_pad(pad, wanted, report);
	if (report->errors)
		return -EINVAL;
	if (wanted || !name)
		return 0;
	for (int i = 0; i < count; i++)
		nearest_offer(&nearest, sections[i]->name);
	report_error(report, (struct place){ .file = name },
		     "unknown pad ('vpadctl list' shows them)%s",
		     nearest_hint(&nearest));
	return -ENOENT;
}

int pad_build(const struct layers *layers, int first_unchecked,
	      const char *name, struct report *report, struct pad **pad)
{
	struct pad *built = calloc(1, sizeof(*built));
	int error = -EINVAL;

	if (built && layers_add_all(&built->layers, layers, report) &&
	    selectors_build(&built->selectors, layers, report))
		error = read_pads(built, first_unchecked, name, report);
	else
		report_error(report, (struct place){ .file = "vpadd" },
			     "out of memory");
	if (error)
		pad_free(built);
	*pad = error ? NULL : built;
	return error;
}

void pad_free(struct pad *pad)
{
	if (!pad)
		return;
	selectors_clear(&pad->selectors);
	layers_clear(&pad->layers);
	free(pad->controls);
	free(pad->settings);
	free(pad);
}
