#include "config.h"

#include <errno.h>
#include <pwd.h>
#include <unistd.h>

#include "pad.h"
#include "system.h"
#include "words.h"

static void read_users(struct system_config *config, const struct entry *entry,
		       struct report *report)
{
	const char *cursor = entry->value;

	for (char name[256]; !report_full(report) &&
			     text_next_item(&cursor, name, sizeof(name));) {
		const struct passwd *user = getpwnam(name);

		if (!user)
			report_error(report, entry->place,
				     "unknown user '%.80s'", name);
		else if (config->allowed_count == MAX_ALLOWED_USERS)
			report_error(report, entry->place,
				     "more users than the limit of %d",
				     MAX_ALLOWED_USERS);
		else
			config->allowed[config->allowed_count++] = user->pw_uid;
	}
}

static void read_daemon_section(struct system_config *config,
				const struct section *section,
				struct report *report)
{
	static const char *const keys[] = { "allow" };

	if (!section || !section->entries)
		return;
	config->allowed_count = 0;
	for (const struct entry *entry = section->entries; entry;
	     entry = entry->next)
		if (word_choose("key", entry->key, keys, ARRAY_LENGTH(keys),
				entry->place, report) >= 0)
			read_users(config, entry, report);
}

static void load_installed(struct layers *layers, struct report *report)
{
	layers_load(layers, PKGDATADIR, report);
	if (!access(PKGSYSCONFDIR, F_OK) || errno != ENOENT)
		layers_load(layers, PKGSYSCONFDIR, report);
}

bool system_config_load(struct system_config *config, const char *path,
			struct report *report)
{
	struct system_config loaded = { 0 };
	struct pad *pad;

	if (path)
		layers_load(&loaded.layers, path, report);
	else
		load_installed(&loaded.layers, report);
	for (int i = 0; i < loaded.layers.count; i++)
		read_daemon_section(&loaded,
				    text_section(loaded.layers.texts[i],
						 SECTION_DAEMON, ""),
				    report);
	if (pad_build(&loaded.layers, 0, NULL, report, &pad)) {
		layers_clear(&loaded.layers);
		return false;
	}
	pad_free(pad);
	layers_clear(&config->layers);
	*config = loaded;
	return true;
}
