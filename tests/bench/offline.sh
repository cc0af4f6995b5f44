# vpadd --check and --trace, on usual inputs and on ten times as much.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

# measure LABEL COMMAND...: the best of five runs.
measure() {
	local label=$1 best=$((1 << 62)) start took
	shift
	for _ in 1 2 3 4 5; do
		start=${EPOCHREALTIME/[.,]/}
		"$@" >/dev/null
		took=$((${EPOCHREALTIME/[.,]/} - start))
		((took > best)) || best=$took
	done
	printf '%-58s %6d.%d ms\n' "$label" $((best / 1000)) $((best % 1000 / 100))
}

pads() {
	awk -v pads="$1" 'BEGIN {
		for (p = 0; p < pads; p++) {
			print "[pad p" p "]"
			for (c = 0; c < 256; c++)
				printf "control%d = KEY_%c, joystick:button%d\n", c, 65 + c % 26, 1 + c % 32
		}
	}' >"$tmp/pads.conf"
}

# Twelve presses a second, and a disc that moves at 200 reports a second.
play() {
	turntable Deck
	awk -v seconds="$1" 'function send(type, code, value) {
		printf "E: %.6f %04x %04x %d\nE: %.6f 0000 0000 0\n", t, type, code, value, t
	}
	BEGIN {
		for (i = 0; (t = i / 200) < seconds; i++) {
			position += int(i / 24) % 2 ? 1 : -1
			send(3, 0, (position + 1024) % 256)
			if (i % 8 == 0)
				send(1, 288 + int(i / 16) % 7, i % 16 == 0)
		}
	}'
}

measure "start-up alone (vpadd --version)" vpadd --version
measure "--check, the stock pads" vpadd -c "$top_srcdir/conf" --check
for count in 25 250; do
	pads $count
	measure "--check, $count pads of 256 controls ($(du -k "$tmp/pads.conf" | cut -f 1) kB)" \
		vpadd -c "$tmp/pads.conf" --check
done
for minutes in 6 60; do
	play $((minutes * 60)) >"$tmp/play.evemu"
	measure "--trace, $minutes minutes of play ($(wc -l <"$tmp/play.evemu") lines)" \
		vpadd -c "$top_srcdir/conf" --trace beat --input "$tmp/play.evemu"
done
measure "  beside it: wc -w on the same file" wc -w "$tmp/play.evemu"
