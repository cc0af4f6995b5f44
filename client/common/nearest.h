/* Finds the valid name that a mistyped one was most likely meant to be. */
#pragma once

/* Start as { .typed = name }, then offer every candidate. */
struct nearest {
	const char *typed;
	const char *best; /* NULL while nothing is close */
	int distance;
};

void nearest_offer(struct nearest *nearest, const char *candidate);

/* "; did you mean NAME?" or "", valid until this thread's next call. */
const char *nearest_hint(const struct nearest *nearest);
