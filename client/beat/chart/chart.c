#include "config.h"

#include <stdlib.h>

#include "beat/chart/source.h"

#define DEFAULT_BPM 130
#define DEFAULT_RANK 2
#define FULL_VOLUME 100
#define MAX_VOLUME 400

static struct chart *new_chart(void)
{
	struct chart *chart = allocate(1, sizeof(*chart));

	chart->title = copy_text("");
	chart->subtitle = copy_text("");
	chart->artist = copy_text("");
	chart->subartist = copy_text("");
	chart->genre = copy_text("");
	chart->rank = DEFAULT_RANK;
	chart->volume = FULL_VOLUME;
	return chart;
}

static bool finish(struct source *source, bool pms, struct problem *problem)
{
	struct chart *chart = source->chart;

	sort_objects(source);
	if (!build_timeline(source, pms))
		return fail(problem, "the chart lasts more than %d hours",
			    CHART_MAX_HOURS);
	if (!chart->playable_count)
		return fail(problem, "the chart has no notes");
	chart->volume = MIN(chart->volume, MAX_VOLUME) / FULL_VOLUME;
	return true;
}

struct chart *chart_parse(const char *bytes, size_t size,
			  const struct chart_request *request,
			  struct problem *problem)
{
	struct chart *chart = new_chart();
	struct source *source = allocate(1, sizeof(*source));
	bool exact;
	char *text = decode_chart(bytes, &size, &exact);

	if (!exact)
		fail(&chart->warning,
		     "some text is not UTF-8, CP932 or EUC-KR, and shows as '?'");
	source->chart = chart;
	source->bpm = DEFAULT_BPM;

	bool parsed = read_lines(source, text, size, request, problem) &&
		      finish(source, request->pms, problem);
	free(text);
	free(source->objects);
	free(source);
	if (parsed)
		return chart;
	chart_free(chart);
	return NULL;
}

void chart_free(struct chart *chart)
{
	if (!chart)
		return;
	for (size_t i = 0; i < SOUND_COUNT; i++)
		if (chart->sounds[i])
			free(chart->sounds[i]);
	free(chart->title);
	free(chart->subtitle);
	free(chart->artist);
	free(chart->subartist);
	free(chart->genre);
	free(chart->notes);
	free(chart->background);
	free(chart->segments);
	free(chart->bars);
	free(chart->draws.values);
	free(chart);
}
