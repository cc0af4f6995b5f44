# shellcheck shell=bash
# Helpers for tests that run vpadctl in tmux.
# shellcheck source=tests/programs/beat-common.sh
. "${top_srcdir:?run this through make}/tests/programs/beat-common.sh"

# ctl ARGUMENT...: as `game`, whose helpers then apply.
ctl() {
	terminal kill-session -t game 2>/dev/null || true
	rm -f "$tmp/status"
	terminal new-session -d -s game -x "${columns:-80}" -y "${rows:-24}" "
		trap : INT; cd '$tmp'; stty -g >stty-before
		vpadctl ${*@Q} 2>ctl.out
		status=\$?; stty -g >stty-after; echo \$status >status; exec cat"
}

# No config knows it. Its disc is on RX, and its X and Y are a stick.
stranger() {
	describe "${1:-Acme DJ Deck}" '1209 7777' "$(echo {288..299})" '' \
		'0 -128 127' '1 -128 127' '3 0 255' '5 0 255' '16 -1 1' '17 -1 1'
}

# turn NAME AXIS FROM STEP COUNT: a disc of 0..255, as one burst.
turn() {
	local i
	for ((i = 1; i <= $5; i++)); do
		packet 3 "$2" $((($3 + i * $4) & 255))
	done >"$tmp/$1"
}

# sweep NAME AXIS VALUE...
sweep() {
	local value
	for value in "${@:3}"; do packet 3 "$2" "$value"; done >"$tmp/$1"
}

# answer KEY NAME CODE: waits for the wizard's question, and taps a button.
answer() {
	see "^ $1: "
	tap "${@:2}"
}
