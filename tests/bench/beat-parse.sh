#!/bin/bash
# Parsing and timing charts, beside the npm package bms. Each side takes its
# best of 15 rounds for each chart, from bytes in memory.
set -euo pipefail

: "${top_srcdir:?run this through make}" "${top_builddir:?}"
ours=$top_builddir/tests/bench/beat-parse
peer=$top_builddir/tests/bench/npm
charts=("${BMS_CHARTS:-$top_srcdir/../shared/charts}"/*.bm[sel])

"$ours"
if [ ! -f "${charts[0]}" ]; then
	echo 'No real charts: set BMS_CHARTS to a folder of them.'
	exit 77
fi
# The peer takes minutes over a marathon.
mapfile -t charts < <(find "${charts[@]}" -size -200k)
times=$("$ours" "${charts[@]}")
awk '{ total += $1 } END { printf "%d real charts under 200 KiB: %.2f ms\n", NR, total }' \
	<<<"$times"
if [ ! -d "$peer/node_modules/bms" ] &&
	! npm install --silent --ignore-scripts --prefix "$peer" bms@51.0.0; then
	echo 'Cannot install the npm package bms, so there is no peer.'
	exit 77
fi
NODE_PATH=$peer/node_modules node - "$times" "${charts[@]}" <<'JS'
const bms = require("bms"), fs = require("fs"), [ours, ...paths] = process.argv.slice(2);
const once = bytes => {
  const start = performance.now();
  const { chart } = bms.Compiler.compile(bms.Reader.read(bytes), { rng: () => 1 });
  const timing = bms.Timing.fromBMSChart(chart);
  for (const note of bms.Notes.fromBMSChart(chart).all()) timing.beatToSeconds(note.beat);
  return performance.now() - start;
};
const best = bytes => Math.min(...Array.from({ length: 15 }, () => once(bytes)));
const theirs = paths.map(path => best(fs.readFileSync(path)));
const ratios = ours.split("\n").map((time, i) => Math.round(theirs[i] / time)).sort((a, b) => a - b);
console.log(`npm bms: ${Math.round(theirs.reduce((a, b) => a + b))} ms; for one chart, at least`,
  `${ratios[0]} times as long and ${ratios[ratios.length >> 1]} at the median (target 20)`);
JS
