#!/bin/bash
# Real ALSA output on a loopback card whose crystal is 0.3% off, which is 90 ms
# over this song unless the clock follows it; with an underrun on the way.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?run this through make}/tests/programs/common.sh"
modprobe snd-aloop
udevadm settle

spawn listen "$top_builddir/tests/kernel/beat-listen" 30
await listen '^15\.[05] '
kill -STOP "${pid[listen]}"
sleep 0.4
kill -CONT "${pid[listen]}"
await listen '^underruns'
cat "$tmp/listen.out"

awk '
$1 == "slew" { slew = $2 }
$1 == "behind" { behind = $2 }
$1 == "underruns" { underruns = $2 }
$1 + 0 >= 8 { late = $1 >= 20; heard[late]++; if ($2^2 < 8000^2) near[late]++ }
END {
	if (underruns < 1) print "there was no underrun"
	else if (behind < 45) print "the clock kept the system\047s time"
	else if (slew > 0.011) print "the clock jumped"
	else if (heard[1] < 16) print "the sound did not come back"
	else if (near[0] < 0.8 * heard[0] || near[1] < 0.8 * heard[1])
		print "the clock is more than 8 ms from the sound"
	else exit 0
	exit 1
}' "$tmp/listen.out" || fail 'see above'
