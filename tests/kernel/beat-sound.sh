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

figure() { awk -v name="$1" '$1 == name { print $2 }' "$tmp/listen.out"; }
(($(figure underruns) >= 1)) || fail 'there was no underrun'
(($(figure behind) >= 45)) || fail "the clock kept the system's time"
(($(figure slew) < 11000)) || fail 'the clock jumped'

# One reading is as uneven as the VM's pace, so take the median of ten seconds.
for from in 5 20; do
	mapfile -t errors < <(awk -v from=$from \
		'$1 + 0 >= from && $1 + 0 < from + 10 { print $2 }' \
		"$tmp/listen.out" | sort -n)
	((${#errors[@]} >= 10)) || fail "little was heard after second $from"
	median=${errors[${#errors[@]} / 2]}
	echo "from second $from, the clock is $median us ahead of the sound"
	((median > -10000 && median < 10000)) || fail 'that is too far'
done
