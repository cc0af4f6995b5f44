#include "config.h"

#include <string.h>

#include "command.h"
#include "json.h"

json_t *json_text(const char *text)
{
	json_t *string = json_string(text);

	if (string)
		return string;

	char *ascii = must_have(strdup(text));
	for (char *c = ascii; *c; c++)
		if (*c & 0x80)
			*c = '?';
	string = json_string(ascii);
	free(ascii);
	return string;
}

void print_json(json_t *value)
{
	char *text = json_dumps(must_have(value), JSON_REAL_PRECISION(7));

	puts(must_have(text));
	free(text);
	json_decref(value);
}
