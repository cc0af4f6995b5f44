/*
 * Each edit is made to the text in memory and noted in a journal. Saving
 * replays the journal on the file as it is by then, so that it keeps what an
 * editor or another game has written meanwhile.
 */
#include "config.h"

#include <errno.h>
#include <stdlib.h>

#include "failure.h"
#include "replace.h"
#include "settings.h"

struct change change_begin(struct vpad *pad)
{
	const struct bytes *user = &pad->texts.user;
	char *copy = strdup(user->data ? user->data : "");

	return (struct change){
		pad, { copy, user->size }, pad->journal.size, !copy
	};
}

static bool note(struct bytes *journal, const char *text)
{
	size_t size = strlen(text) + 1;
	char *larger = realloc(journal->data, journal->size + size);

	if (!larger)
		return false;
	memcpy(larger + journal->size, text, size);
	*journal = (struct bytes){ larger, journal->size + size };
	return true;
}

/* No value can be this. */
#define REMOVED "\n"

void change_edit(struct change *change, const struct edit *edit)
{
	struct bytes *journal = &change->pad->journal;

	change->failed = change->failed || edit_apply(&change->text, edit) ||
			 !note(journal, edit->type) ||
			 !note(journal, edit->name) ||
			 !note(journal, edit->key) ||
			 !note(journal, edit->value ? edit->value : REMOVED);
}

static int replay(const struct bytes *journal, struct bytes *text)
{
	for (size_t at = 0; at < journal->size;) {
		const char *fields[4];

		for (size_t i = 0; i < ARRAY_LENGTH(fields); i++) {
			fields[i] = journal->data + at;
			at += strlen(fields[i]) + 1;
		}

		struct edit edit = { fields[0], fields[1], fields[2],
				     strcmp(fields[3], REMOVED) ? fields[3]
								: NULL };
		if (edit_apply(text, &edit))
			return fail(ENOMEM, "out of memory");
	}
	return 0;
}

void change_set(struct change *change, const char *key, const char *value)
{
	change_edit(change,
		    &(struct edit){ "pad", change->pad->name, key, value });
}

/* Takes the text, and makes it the user's if the daemon accepts it. */
static int adopt(struct vpad *pad, struct bytes text)
{
	struct bytes old = pad->texts.user;

	pad->texts.user = text;

	int error = pad_configure(pad);
	if (error)
		pad->texts.user = old;
	free(error ? text.data : old.data);
	return error;
}

int change_commit(struct change *change)
{
	int error;

	if (change->failed || change->text.size > MAX_TEXT_SIZE) {
		free(change->text.data);
		error = change->failed
				? fail(ENOMEM, "out of memory")
				: fail(EINVAL,
				       "the settings would pass the limit of %d MiB",
				       MAX_TEXT_SIZE >> 20);
	} else {
		error = adopt(change->pad, change->text);
	}
	if (error)
		change->pad->journal.size = change->journal_size;
	return error;
}

int key_control(const struct vpad *pad, const char *key,
		char lowered[2 * NAME_SIZE])
{
	char name[2 * NAME_SIZE];

	snprintf(lowered, 2 * NAME_SIZE, "%s", key);
	for (char *c = lowered; *c; c++)
		if (*c >= 'A' && *c <= 'Z')
			*c += 'a' - 'A';
	if (key[strspn(lowered, "abcdefghijklmnopqrstuvwxyz0123456789_-.")])
		return fail(
			EINVAL,
			"a key is a control's name and perhaps a suffix, such as key1 or scratch.cw");
	snprintf(name, sizeof(name), "%.*s", (int)strcspn(lowered, "."),
		 lowered);
	return vpad_control(pad, name);
}

int vpad_set(struct vpad *pad, const char *key, const char *value)
{
	char lowered[2 * NAME_SIZE];
	int control = key_control(pad, key, lowered);

	if (control < 0)
		return control;
	for (const char *c = value; c && *c; c++)
		if ((unsigned char)*c < ' ' && *c != '\t')
			return fail(
				EINVAL,
				"the value of %s must be one line, with no control characters",
				lowered);

	struct change change = change_begin(pad);
	change_set(&change, lowered, value);
	return change_commit(&change);
}

static int read_user_file(const char *path, struct bytes *text)
{
	int error = file_read(path, MAX_TEXT_SIZE, text);

	if (error && error != -ENOENT)
		return fail(-error, "%s: %s", path, strerror(-error));
	return 0;
}

int vpad_revert(struct vpad *pad)
{
	const char *path = pad->texts.user_path;
	struct bytes text = { 0 };
	int error = path ? read_user_file(path, &text) : 0;

	if (!error && !(error = adopt(pad, text)))
		pad->journal.size = 0;
	return error;
}

static int rewrite(const char *path, struct bytes *text, void *journal)
{
	int error = read_user_file(path, text);

	if (!error && text->data && strlen(text->data) != text->size)
		return fail(
			EINVAL,
			"%s: a NUL byte: this is UTF-16 or not text; save it as UTF-8",
			path);
	return error ? error : replay(journal, text);
}

int vpad_save(struct vpad *pad)
{
	if (!pad->journal.size)
		return 0;
	if (!pad->texts.user_path)
		return fail(ENOENT,
			    "there is nowhere to save: HOME is not set");

	int error = file_replace(pad->texts.user_path, rewrite, &pad->journal);
	if (!error)
		pad->journal.size = 0;
	return error;
}

const char *vpad_user_file(const struct vpad *pad)
{
	return pad->texts.user_path;
}
