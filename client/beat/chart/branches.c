#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "beat/chart/branches.h"

static struct block *top(struct branches *branches)
{
	return branches->depth ? &branches->blocks[branches->depth - 1] : NULL;
}

static struct block *innermost(struct branches *branches, enum block_kind kind)
{
	for (int i = branches->depth - 1; i >= 0; i--)
		if (branches->blocks[i].kind == kind)
			return &branches->blocks[i];
	return NULL;
}

/* The same, closing what was left open inside it: #ENDRANDOM is optional. */
static struct block *return_to(struct branches *branches, enum block_kind kind)
{
	struct block *block = innermost(branches, kind);

	if (block)
		branches->depth = block - branches->blocks + 1;
	return block;
}

static void close_block(struct branches *branches, enum block_kind kind)
{
	if (return_to(branches, kind))
		branches->depth--;
}

static void close_if_on_top(struct branches *branches, enum block_kind kind)
{
	if (top(branches) && top(branches)->kind == kind)
		branches->depth--;
}

static void push(struct branches *branches, struct block block)
{
	if (branches->depth == CHART_MAX_NESTING)
		branches->too_deep = true;
	else
		branches->blocks[branches->depth++] = block;
}

static uint32_t draw(struct branches *branches, uint32_t limit)
{
	const struct chart_request *request = branches->request;
	struct draws *drawn = branches->drawn;
	uint32_t value = 1;

	if (branches->skipping)
		return 0;
	if (drawn->count < request->draws.count)
		value = request->draws.values[drawn->count];
	else if (request->random)
		value += random_below(request->random, limit);
	APPEND(drawn->values, drawn->count, value);
	return value;
}

static void on_setrandom(struct branches *branches, uint32_t value)
{
	close_if_on_top(branches, BLOCK_RANDOM);
	push(branches, (struct block){ BLOCK_RANDOM, value, true, false });
}

static void on_random(struct branches *branches, uint32_t limit)
{
	on_setrandom(branches, draw(branches, limit));
}

static void on_if(struct branches *branches, uint32_t value)
{
	/* A second #IF of one #RANDOM stands for a missing #ENDIF. */
	close_if_on_top(branches, BLOCK_IF);

	const struct block *random = innermost(branches, BLOCK_RANDOM);
	uint32_t drawn = random ? random->value : 0;
	push(branches,
	     (struct block){ BLOCK_IF, drawn, drawn == value, drawn == value });
}

static void on_elseif(struct branches *branches, uint32_t value)
{
	struct block *block = return_to(branches, BLOCK_IF);

	if (block) {
		block->open = !block->done && block->value == value;
		block->done |= block->open;
	}
}

static void on_else(struct branches *branches, uint32_t unused)
{
	const struct block *block = innermost(branches, BLOCK_IF);

	if (block)
		on_elseif(branches, block->value);
}

static void on_endif(struct branches *branches, uint32_t unused)
{
	close_block(branches, BLOCK_IF);
}

static void on_endrandom(struct branches *branches, uint32_t unused)
{
	close_block(branches, BLOCK_RANDOM);
}

static void on_setswitch(struct branches *branches, uint32_t value)
{
	push(branches, (struct block){ BLOCK_SWITCH, value, false, false });
}

static void on_switch(struct branches *branches, uint32_t limit)
{
	on_setswitch(branches, draw(branches, limit));
}

static void on_case(struct branches *branches, uint32_t value)
{
	struct block *block = return_to(branches, BLOCK_SWITCH);

	if (block && !block->done && block->value == value)
		block->open = true;
}

static void on_def(struct branches *branches, uint32_t unused)
{
	const struct block *block = innermost(branches, BLOCK_SWITCH);

	if (block)
		on_case(branches, block->value);
}

static void on_skip(struct branches *branches, uint32_t unused)
{
	struct block *block = innermost(branches, BLOCK_SWITCH);

	if (block && !branches->skipping) {
		block->open = false;
		block->done = true;
	}
}

static void on_endsw(struct branches *branches, uint32_t unused)
{
	close_block(branches, BLOCK_SWITCH);
}

/* With the misspellings of released charts. The first match counts. */
static const struct {
	const char *name;
	void (*follow)(struct branches *branches, uint32_t value);
} commands[] = {
	{ "RANDOM", on_random },
	{ "RONDAM", on_random },
	{ "SETRANDOM", on_setrandom },
	{ "ENDRANDOM", on_endrandom },
	{ "END RANDOM", on_endrandom },
	{ "IFEND", on_endif },
	{ "IF", on_if },
	{ "ELSEIF", on_elseif },
	{ "ELSE IF", on_elseif },
	{ "ELSE", on_else },
	{ "ENDIF", on_endif },
	{ "END IF", on_endif },
	{ "SWITCH", on_switch },
	{ "SETSWITCH", on_setswitch },
	{ "CASE", on_case },
	{ "SKIP", on_skip },
	{ "DEF", on_def },
	{ "DEFAULT", on_def },
	{ "ENDSW", on_endsw },
	{ "ENDSWITCH", on_endsw },
};

/* What follows the word at the start of the line, or NULL. */
static const char *after_word(const char *line, const char *word)
{
	for (; *word; word++, line++)
		if (*line != *word && (*word == ' ' || *line != (*word | 0x20)))
			return NULL;
	return (*line | 0x20) >= 'a' && (*line | 0x20) <= 'z' ? NULL : line;
}

bool branches_follow(struct branches *branches, const char *line)
{
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		const char *rest = after_word(line, commands[i].name);

		if (!rest)
			continue;
		rest += strcspn(rest, "0123456789");
		commands[i].follow(branches, strtoul(rest, NULL, 10));
		branches->skipping = false;
		for (int level = 0; level < branches->depth; level++)
			branches->skipping |= !branches->blocks[level].open;
		return true;
	}
	return false;
}
