#pragma once

/*
 * Replaces each control character, and each byte that is not UTF-8, with '?'.
 * LC_CTYPE must be a UTF-8 locale.
 */
void make_printable(char *text);
