/* Output for --json. */
#pragma once

#include <jansson.h>

/* A string, even if the text has a path in it that is not UTF-8. */
json_t *json_text(const char *text);

/* Takes the value, and prints it on one line. */
void print_json(json_t *value);
