#!/bin/bash
# The built-in song, from a uinput keyboard and turntable to its result.
# shellcheck source=tests/programs/beat-common.sh
. "${top_srcdir:?run this through make}/tests/programs/beat-common.sh"
chart=builtin:7k-normal

plug board keyboard
plug deck turntable
axis deck 0 100
vpad-beat --set fps=10
vpad-beat --notes $chart >"$tmp/notes"

# Microseconds from time 0, a device and a packet. The disc turns to and fro.
awk -F'\t' '
BEGIN {
	split("11 44 12 31 13 45 14 32 15 46 18 33 19 47", pairs, " ")
	for (i = 1; i < 14; i += 2) key[pairs[i]] = pairs[i + 1]
	disc = 100; way = 1
}
$2 == 16 {
	for (i = 0; i < 3; i++) print int($1 + 10 * i) "000", "deck", 3, 0, disc += 4 * way
	way = -way
	next
}
{
	print int($1) "000", "board", 1, key[$2], 1
	print int($3 ? $3 : $1 + 60) "000", "board", 1, key[$2], 0
}' "$tmp/notes" | sort -n >"$tmp/plan"

# No daemon is running, so the game starts its own and finds the devices.
fifo output
fifo quiet
exec {output}<>"$tmp/output" {quiet}<>"$tmp/quiet"
prefix='read -r; env -u VPAD_SOCKET' game $chart
terminal pipe-pane -t game "cat >$tmp/output"
keys Enter

# The lead-in lasts 1.5 s, and its first frame takes a moment to get here.
grep -qzm1 READY < <(stdbuf -o0 tr -c A-Z '\0' <&"$output")
zero=$((${EPOCHREALTIME/./} + 1420000))
terminal pipe-pane -t game

while read -r time device packet; do
	wait=$((zero + time - ${EPOCHREALTIME/./}))
	if ((wait > 0)); then
		printf -v wait '%d.%06d' $((wait / 1000000)) $((wait % 1000000))
		read -rt "$wait" -u "$quiet" || true
	fi
	# shellcheck disable=SC2086 # three numbers
	send "$device" $packet
done <"$tmp/plan"

see RESULT
cat "$tmp/screen.out"
shows 'ASSIST' && fail 'the keys did not come from the kernel'
keys Enter
ended 0

(($(hits) > 0)) || fail 'no note was hit'

# How well it went depends on the VM's pace, but each lane must have had its
# presses. A stall of this script may run a few together.
sqlite3 "$XDG_DATA_HOME/vpad-beat/scores.db" 'SELECT hex(strokes) FROM replays' |
	fold -w 16 | cut -c 1-2 >"$tmp/strokes"
channels=(16 11 12 13 14 15 18 19)
presses=()
while read -r byte; do
	lane=$((0x$byte % 32 / 2))
	presses[lane]=$((${presses[lane]:-0} + 0x$byte % 2))
done <"$tmp/strokes"
for lane in "${!channels[@]}"; do
	sent=$(cut -f2 "$tmp/notes" | grep -c "${channels[lane]}")
	echo "lane $lane: ${presses[lane]:=0} presses of $sent"
	((presses[lane] <= sent && 4 * presses[lane] >= 3 * sent)) ||
		fail "lane $lane lost or gained presses"
done
same "$(vpad-beat --replay --render "$tmp/replay.wav" $chart)" \
	"$(vpad-beat --scores $chart | cut -f3)"
