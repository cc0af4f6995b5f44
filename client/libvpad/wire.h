/* A message's fields: 32-bit numbers, and strings as size, bytes and a NUL. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "files.h"

/* A message being written. Do not move it before wire_finish(). */
struct wire_writer {
	FILE *stream;
	struct bytes message;
};

void wire_start(struct wire_writer *writer);
void wire_put_number(struct wire_writer *writer, int32_t number);
void wire_put_bytes(struct wire_writer *writer, struct bytes bytes);
void wire_put_string(struct wire_writer *writer, const char *string);

/* Fills in the header. The caller frees the data; NULL if memory ran out. */
struct bytes wire_finish(struct wire_writer *writer, int32_t code);

/* Once a field is malformed, all read as 0 or "". */
struct wire_reader {
	char *next, *end;
	bool malformed;
};

int32_t wire_number(struct wire_reader *reader);
struct bytes wire_bytes(struct wire_reader *reader);
const char *wire_string(struct wire_reader *reader);
