#!/bin/bash
# Each file must be what run-beat prints for it, at any frame rate.
set -euo pipefail

: "${top_srcdir:?run this through make}" "${top_builddir:?}"
for file in "$top_srcdir"/tests/scenarios/beat/*.txt; do
	for fps in 15 1000; do
		output=$("$top_builddir/tests/scenarios/beat/run-beat" "$fps" <"$file")
		diff -u "$file" - <<<"$output"
	done
done
