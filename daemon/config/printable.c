#include "config.h"

#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "printable.h"

void make_printable(char *text)
{
	for (size_t left = strlen(text); left;) {
		mbstate_t shift = { 0 };
		wchar_t character = 0;
		size_t size = mbrtowc(&character, text, left, &shift);

		if (size > left || !iswprint(character)) {
			*text = '?';
			size = 1;
		}
		text += size;
		left -= size;
	}
}
