#include "config.h"

#include <string.h>

#include "common/nearest.h"
#include "words.h"

int word_index(const char *word, const char *const *words, int count)
{
	for (int i = 0; i < count; i++)
		if (!strcasecmp(word, words[i]))
			return i;
	return -1;
}

int word_choose(const char *what, const char *word, const char *const *words,
		int count, struct place place, struct report *report)
{
	int index = word_index(word, words, count);

	if (index >= 0)
		return index;

	struct nearest nearest = { .typed = word };
	char choices[256] = "; use one of";

	for (int i = 0; i < count; i++) {
		size_t used = strlen(choices);

		nearest_offer(&nearest, words[i]);
		snprintf(choices + used, sizeof(choices) - used, "%s %s",
			 i ? "," : "", words[i]);
	}
	report_error(report, place, "unknown %s '%.80s'%s", what, word,
		     nearest.best ? nearest_hint(&nearest) : choices);
	return -1;
}
