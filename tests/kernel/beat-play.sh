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

# The lead-in lasts 1.5 s from the first frame.
grep -qzm1 READY < <(stdbuf -o0 tr -c A-Z '\0' <&"$output")
zero=$((${EPOCHREALTIME/./} + 1500000 - 40000))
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

# More than the keyboard alone could hit, so the turntable played too.
keyed=$(cut -f2 "$tmp/notes" | grep -cv 16)
(($(hits) > keyed)) || fail "$(hits) hits, of which the keys can give $keyed"
same "$(vpad-beat --replay --render "$tmp/replay.wav" $chart)" \
	"$(vpad-beat --scores $chart | cut -f3)"
