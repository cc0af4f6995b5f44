/* What doctor has found, as text or JSON. */
#pragma once

#include "common/macros.h"
#include "json.h"

enum verdict {
	VERDICT_OK,
	VERDICT_NOTE, /* worth knowing, but perhaps as intended */
	VERDICT_PROBLEM,
};

struct findings {
	json_t *list; /* NULL to print each as it comes */
	int problems;
};

/* `check` is a fixed name for scripts. `fix` may be NULL. */
void find(struct findings *findings, enum verdict verdict, const char *check,
	  const char *fix, const char *format, ...) PRINTF_LIKE(5, 6);

/* Prints the rest, and returns the exit status. */
int findings_finish(struct findings *findings);
