# shellcheck shell=bash
# Helpers for tests that run vpad-beat in tmux.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?run this through make}/tests/programs/common.sh"
command -v tmux >/dev/null || exit 77
export LC_ALL=C.UTF-8 SHELL=/bin/bash
unset NO_COLOR SSH_CONNECTION SSH_TTY TMUX VPADD VPAD_CONFIG

terminal() { tmux -u -S "$tmp/tmux" "$@"; }
printf '%s\n' 'set -g status off' 'set -s exit-empty off' >"$tmp/tmux.conf"
spawn tmux tmux -u -S "$tmp/tmux" -f "$tmp/tmux.conf" -D
eventually test -S "$tmp/tmux"

# game [ARGUMENT...]: starts it with no sound card, after the words in $prefix,
# in a new terminal of ${columns:-80} by ${rows:-24}.
game() {
	terminal kill-session -t game 2>/dev/null || true
	rm -f "$tmp/status"
	cat >"$tmp/run" <<-RUN
		trap : INT
		cd "$tmp"
		stty -g >stty-before
		${prefix:-} sh -c 'echo \$\$ >game-pid; exec "\$@"' - \\
			vpad-beat -D absent ${*@Q} 2>>game-errors.out
		status=\$?
		stty -g >stty-after
		echo \$status >status
		exec cat
	RUN
	terminal new-session -d -s game -x "${columns:-80}" -y "${rows:-24}" \
		"bash $tmp/run"
}

keys() { terminal send-keys -t game "$@"; }
# codes TEXT: as the terminal itself would send them, with \e for ESC.
codes() { keys -l "$(printf '%b' "$1")"; }
signal_game() { kill "-$1" "$(<"$tmp/game-pid")"; }

shows() {
	terminal capture-pane -t game -p >"$tmp/screen.out"
	has screen "$1"
}
see() { eventually shows "$1"; }

# ended STATUS: the game exits so, and leaves the terminal as it found it.
ended() {
	eventually test -s "$tmp/status"
	same "$(<"$tmp/status")" "$1"
	same "$(<"$tmp/stty-after")" "$(<"$tmp/stty-before")"
	eventually is_restored
}
is_restored() {
	[ "$(terminal display -t game -p '#{alternate_on}#{cursor_flag}')" = 01 ]
}

# stream FILE SECONDS [CHANNEL]: a chart with a note every 125 ms, so that a
# press at any moment is judged.
stream() {
	local measure
	printf '#TITLE Stream\n#BPM 240\n#RANK 3\n' >"$1"
	for ((measure = 0; measure < $2; measure++)); do
		printf '#%03d%s:0101010101010101\n' "$measure" "${3:-11}"
	done >>"$1"
}

# figure NAME: a count of the result that the game printed as it ended.
figure() {
	terminal capture-pane -t game -pJ | sed -n "s/.*, $1 \([0-9]*\).*/\1/p"
}
hits() {
	echo $(($(figure PGREAT) + $(figure GREAT) + $(figure GOOD) + $(figure BAD)))
}

# scores_after COMMAND...: taps twice, and tells whether a note has been hit.
# The first tap takes a note that is nearly missed; mashing would get only BADs.
scores_after() {
	"$@" && sleep 0.02 && "$@" && sleep 0.3 && shows 'MAX COMBO +[1-9]'
}
