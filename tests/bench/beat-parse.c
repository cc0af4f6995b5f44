/*
 * beat-parse CHART...: the milliseconds to parse and time each from memory.
 * With no chart, how the time grows with a chart's size.
 */
#include "config.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "beat/chart/chart.h"
#include "common/clock.h"

#define ROUNDS 15
/* A little more than the largest chart known. */
#define LARGEST_NOTES 70000

static double best_milliseconds(const char *bytes, size_t size)
{
	int64_t best = NEVER;

	for (int round = 0; round < ROUNDS; round++) {
		struct problem problem;
		int64_t start = clock_now();
		struct chart *chart = chart_parse(
			bytes, size, &(struct chart_request){ 0 }, &problem);

		if (!chart)
			errx(EXIT_FAILURE, "%s", problem.text);
		chart_free(chart);

		int64_t time = clock_now() - start;
		best = MIN(best, time);
	}
	return (double)best / NS_PER_MS;
}

static double time_file(const char *path)
{
	FILE *file = fopen(path, "r");
	char *bytes = allocate(CHART_MAX_BYTES, 1);

	if (!file)
		err(EXIT_FAILURE, "%s", path);

	double time = best_milliseconds(bytes,
					fread(bytes, 1, CHART_MAX_BYTES, file));
	fclose(file);
	free(bytes);
	return time;
}

/* Five lanes of a thousand measures, with a tempo change in each. */
static void time_generated(int notes)
{
	int slots = notes / 5000;
	char *bytes;
	size_t size;
	FILE *text = open_memstream(&bytes, &size);

	for (int line = 0; line < 5000; line++) {
		fprintf(text, "#%03d03:%02X\n#%03d1%d:", line / 5,
			100 + line % 97, line / 5, 1 + line % 5);
		for (int slot = 0; slot < slots; slot++)
			fputs("0100", text);
		fputc('\n', text);
	}
	fclose(text);

	double time = best_milliseconds(bytes, size);
	printf("%8d notes: %7.2f ms, %.0f ns a note\n", 5000 * slots, time,
	       time * NS_PER_MS / (5000 * slots));
	free(bytes);
}

int main(int count, char **arguments)
{
	for (int i = 1; i < count; i++)
		printf("%.4f\n", time_file(arguments[i]));
	if (count > 1)
		return EXIT_SUCCESS;
	puts("Growth (target: linear to ten times the largest known chart)");
	time_generated(LARGEST_NOTES);
	time_generated(3 * LARGEST_NOTES);
	time_generated(10 * LARGEST_NOTES);
	return EXIT_SUCCESS;
}
