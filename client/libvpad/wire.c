#include "config.h"

#include <stdlib.h>

#include "protocol.h"
#include "wire.h"

static void put(struct wire_writer *writer, const void *data, size_t size)
{
	if (writer->stream && size)
		fwrite(data, size, 1, writer->stream);
}

void wire_start(struct wire_writer *writer)
{
	writer->message = (struct bytes){ 0 };
	writer->stream =
		open_memstream(&writer->message.data, &writer->message.size);
	put(writer, &(struct message_header){ 0 },
	    sizeof(struct message_header));
}

void wire_put_number(struct wire_writer *writer, int32_t number)
{
	put(writer, &number, sizeof(number));
}

void wire_put_bytes(struct wire_writer *writer, struct bytes bytes)
{
	wire_put_number(writer, (int32_t)bytes.size);
	put(writer, bytes.data, bytes.size);
	put(writer, "", 1);
}

void wire_put_string(struct wire_writer *writer, const char *string)
{
	wire_put_bytes(writer, (struct bytes){ (char *)string,
					       string ? strlen(string) : 0 });
}

struct bytes wire_finish(struct wire_writer *writer, int32_t code)
{
	bool failed = !writer->stream || ferror(writer->stream);

	if (writer->stream && fclose(writer->stream))
		failed = true;
	if (failed) {
		free(writer->message.data);
		return (struct bytes){ 0 };
	}

	struct message_header header = {
		.magic = PROTOCOL_MAGIC,
		.code = code,
		.size = (uint32_t)(writer->message.size - sizeof(header)),
	};
	memcpy(writer->message.data, &header, sizeof(header));
	return writer->message;
}

static char *take(struct wire_reader *reader, size_t size)
{
	reader->malformed |= size > (size_t)(reader->end - reader->next);
	if (reader->malformed)
		return NULL;
	reader->next += size;
	return reader->next - size;
}

int32_t wire_number(struct wire_reader *reader)
{
	int32_t number = 0;
	const char *field = take(reader, sizeof(number));

	if (field)
		memcpy(&number, field, sizeof(number));
	return number;
}

struct bytes wire_bytes(struct wire_reader *reader)
{
	size_t size = (uint32_t)wire_number(reader);
	char *data = take(reader, size);
	const char *end = take(reader, 1);

	if (end && !*end)
		return (struct bytes){ data, size };
	reader->malformed = true;
	return (struct bytes){ "", 0 };
}

const char *wire_string(struct wire_reader *reader)
{
	return wire_bytes(reader).data;
}
