# 16 uinput devices to 32 clients: at a rate that the VM holds, and flat out,
# where whatever the kernel drops must be reported as a gap.
# shellcheck shell=bash
set -eu

"${top_builddir:?}/tests/programs/load" --uinput 25 24
"$top_builddir/tests/programs/load" --uinput 0 5
