#!/bin/bash
# Captures of real devices give the right presses on the stock pads. They are
# not ours to ship, so this is skipped unless they lie beside the source tree.
set -euo pipefail

captures=${top_srcdir:?}/../shared/devices
[ -d "$captures" ] || exit 77
export SDL_GAMECONTROLLERCONFIG_FILE=/dev/null SDL_GAMECONTROLLERCONFIG=

trace() {
	vpadd -c "$top_srcdir/conf" --trace "$1" --input "$captures/$2.evemu"
}

# expect NAME COUNT FIRST FACTOR: each press is FACTOR times the one before.
expect() {
	local way=$3

	diff -u <(for ((i = 0; i < $2; i++, way *= $4)); do
		echo "scratch press $way"
	done) <(trace beat "phoenixwan-$1" | grep -o '[^ ]* press .*')
}

expect analog-cw-slow 1 1 1
expect analog-ccw-slow 1 -1 1
expect analog-mixed 19 1 -1
expect digital-cw-slow 2 1 1
expect digital-cw-fast 7 1 1
expect digital-ccw-slow 1 -1 1
expect digital-ccw-fast 1 -1 1
expect digital-mixed 24 1 -1

# With no database, an Xbox pad is laid out as the database has it.
without=$(trace gamepad gamepad-madcatz-x360)
SDL_GAMECONTROLLERCONFIG_FILE=$captures/gamecontrollerdb-linux.txt
with=$(trace gamepad gamepad-madcatz-x360)
[ -n "$with" ]
diff -u <(echo "$with") <(echo "$without")
