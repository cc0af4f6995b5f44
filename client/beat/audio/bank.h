/* A chart's sounds, loaded on every core. */
#pragma once

#include <pthread.h>

#include "beat/audio/sample.h"
#include "beat/chart/chart.h"

#define BANK_MAX_BYTES (INT64_C(2) << 30)
#define BANK_MAX_THREADS 16

struct bank_file {
	const char *name; /* as the chart first wrote it */
	char *path;	  /* NULL if it is synthesised or was not found */
	int64_t size;
	struct sample sample;
	const char *_Atomic fault; /* follows the name in a sentence, or NULL */
};

struct bank {
	int rate;
	const struct sample *samples[SOUND_COUNT]; /* by id; NULL is silence */
	struct bank_file *files;
	size_t file_count;
	_Atomic size_t done;

	struct bank_file **queue;
	_Atomic size_t taken;
	_Atomic int64_t budget;
	pthread_t threads[BANK_MAX_THREADS];
	int thread_count;
};

/*
 * Starts loading from a folder, or from the synthesiser if that is NULL. The
 * names must outlive the bank.
 */
struct bank *bank_load(char *const names[SOUND_COUNT], const char *folder,
		       int rate);

/* Samples may be read only after this. */
void bank_wait(struct bank *bank);

/* Gives up what is still loading. Accepts NULL. */
void bank_free(struct bank *bank);
