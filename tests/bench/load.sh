# 16 devices to 32 clients: at 1 kHz, and then faster until gaps appear.
# shellcheck shell=bash
set -eu

"${top_builddir:?}/tests/programs/load" --no-gaps 1000 10
for rate in 4000 8000 16000 0; do
	"$top_builddir/tests/programs/load" "$rate" 3
done
