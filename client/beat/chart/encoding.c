/* A chart declares no encoding: it is in the first of these that fits. */
#include "config.h"

#include <iconv.h>
#include <string.h>

#include "beat/chart/source.h"

static const char *const encodings[] = { "UTF-8", "CP932", "EUC-KR" };

/* A byte of CP932 can take three in UTF-8. */
#define MAX_GROWTH 3

/* Returns the end of the output, or NULL at a bad byte unless `lossy`. */
static char *convert(const char *encoding, const char *bytes, size_t size,
		     char *out, bool lossy)
{
	iconv_t converter = iconv_open("UTF-8", encoding);
	size_t room = MAX_GROWTH * size;
	char *in = (char *)bytes;

	if ((intptr_t)converter == -1)
		return NULL;
	while (iconv(converter, &in, &size, &out, &room) == (size_t)-1 &&
	       lossy) {
		*out++ = '?';
		room--;
		in++;
		size--;
	}
	iconv_close(converter);
	return size ? NULL : out;
}

/* The length without the ASCII lines at the end, which are most of a chart. */
static size_t length_to_convert(const char *bytes, size_t size)
{
	size_t length = size;

	for (uint64_t word; length >= sizeof(word); length -= sizeof(word)) {
		memcpy(&word, bytes + length - sizeof(word), sizeof(word));
		if (word & UINT64_C(0x8080808080808080))
			break;
	}
	/* The second byte of a character may look like ASCII. */
	return MIN(length + 1, size);
}

char *decode_chart(const char *bytes, size_t *size, bool *exact)
{
	size_t head = length_to_convert(bytes, *size), tail = *size - head;
	char *text = reallocate(NULL, MAX_GROWTH * head + tail + 1, 1);
	char *end = NULL;

	for (size_t i = 0; i < ARRAY_LENGTH(encodings) && !end; i++)
		end = convert(encodings[i], bytes, head, text, false);
	*exact = end != NULL;
	/* One stray byte in a comment must not make a chart unplayable. */
	if (!end)
		end = convert("UTF-8", bytes, head, text, true);
	if (!end)
		end = text;
	end = mempcpy(end, bytes + head, tail);
	*end = '\0';
	*size = end - text;
	return text;
}
