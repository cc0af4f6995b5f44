# Many devices to many clients: whatever the machine keeps up with, no press is
# lost without a gap, invented or reordered.
# shellcheck shell=bash
set -eu

"${top_builddir:?}/tests/programs/load" 1000 2
"$top_builddir/tests/programs/load" 0 1
