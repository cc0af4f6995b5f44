#include "config.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "beat/audio/bank.h"
#include "beat/audio/finder.h"
#include "beat/builtin/synth.h"

static void *load_files(void *data)
{
	struct bank *bank = data;

	for (size_t i; (i = bank->taken++) < bank->file_count; bank->done++) {
		struct bank_file *file = bank->queue[i];

		if (file->path)
			file->fault = sample_load(&file->sample, file->path,
						  bank->rate, &bank->budget);
		else if (!file->fault)
			synthesise(&file->sample, file->name, bank->rate);
	}
	return NULL;
}

/* Charts give one file several ids so that it can overlap itself. */
static struct bank_file *file_named(struct bank *bank, struct finder *finder,
				    const char *name)
{
	for (size_t i = 0; i < bank->file_count; i++)
		if (strcmp(bank->files[i].name, name) == 0)
			return &bank->files[i];

	struct bank_file *file = &bank->files[bank->file_count++];
	const char *fault = NULL;
	struct stat status;

	file->name = name;
	if (finder && !(file->path = finder_find(finder, name, &fault)))
		file->fault = fault;
	if (file->path && stat(file->path, &status) == 0)
		file->size = status.st_size;
	return file;
}

/* The largest first, so that no core is left alone with it at the end. */
static int compare_sizes(const void *a, const void *b)
{
	return COMPARE((*(struct bank_file *const *)b)->size,
		       (*(struct bank_file *const *)a)->size);
}

static void start_threads(struct bank *bank)
{
	cpu_set_t cores;
	int wanted = sched_getaffinity(0, sizeof(cores), &cores) == 0
			     ? MIN(CPU_COUNT(&cores), BANK_MAX_THREADS)
			     : 1;

	while (bank->thread_count < wanted &&
	       pthread_create(&bank->threads[bank->thread_count], NULL,
			      load_files, bank) == 0)
		bank->thread_count++;
	if (!bank->thread_count)
		load_files(bank);
}

struct bank *bank_load(char *const names[SOUND_COUNT], const char *folder,
		       int rate)
{
	struct bank *bank = allocate(1, sizeof(*bank));
	struct finder *finder = folder ? finder_new(folder) : NULL;

	bank->rate = rate;
	bank->budget = BANK_MAX_BYTES;
	bank->files = allocate(SOUND_COUNT, sizeof(*bank->files));
	for (size_t id = 0; id < SOUND_COUNT; id++)
		if (names[id])
			bank->samples[id] =
				&file_named(bank, finder, names[id])->sample;
	if (finder)
		finder_free(finder);

	bank->queue = allocate(bank->file_count, sizeof(*bank->queue));
	for (size_t i = 0; i < bank->file_count; i++)
		bank->queue[i] = &bank->files[i];
	sort(bank->queue, bank->file_count, sizeof(*bank->queue),
	     compare_sizes);
	start_threads(bank);
	return bank;
}

void bank_wait(struct bank *bank)
{
	while (bank->thread_count)
		pthread_join(bank->threads[--bank->thread_count], NULL);
}

void bank_free(struct bank *bank)
{
	if (!bank)
		return;
	bank->taken = bank->file_count;
	bank->budget = -1;
	bank_wait(bank);
	for (size_t i = 0; i < bank->file_count; i++) {
		free(bank->files[i].path);
		free(bank->files[i].sample.data);
	}
	free(bank->files);
	free(bank->queue);
	free(bank);
}
