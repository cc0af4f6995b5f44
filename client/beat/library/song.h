/* A chart as read from its file, or from the built-in song. */
#pragma once

#include <sha2.h>

#include "beat/chart/chart.h"

#define HASH_SIZE SHA256_DIGEST_STRING_LENGTH

struct song {
	struct chart *chart;
	char hash[HASH_SIZE]; /* the file's SHA-256, in hex */
	char *folder;	      /* of its sounds; NULL if it is built in */
};

/* The request's `pms` is set from the path. The problem does not name it. */
bool song_open(struct song *song, const char *path,
	       struct chart_request request, struct problem *problem);
void song_close(struct song *song);

bool is_chart_name(const char *name);
