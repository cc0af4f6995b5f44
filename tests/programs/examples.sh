#!/bin/bash
# Plays each example in a terminal, through a real daemon.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"

command -v tmux >/dev/null || exit 77
export LC_ALL=C.UTF-8
readonly KEY_TAB=15 KEY_U=22 KEY_P=25 KEY_F=33 KEY_H=35 KEY_J=36 KEY_RIGHT=106
readonly SOUTH=304 WEST=308 START=315 HAT_X=16 HAT_Y=17

gamepad() {
	describe 'Test Gamepad' '1209 0004' '304 305 307 308 310 311 314 315' '' \
		'0 -128 127' '1 -128 127' '3 -128 127' '4 -128 127' \
		'16 -1 1' '17 -1 1'
}

terminal() { tmux -S "$tmp/tmux" "$@"; }
look() { terminal capture-pane -p -t game >"$tmp/screen.out"; }
shows() { look && has screen "$1"; }
see() { eventually shows "$1"; }

# The shell around the game reports how it ended, and the terminal's modes.
start() {
	terminal new-session -d -s game -x 80 -y 24 bash -c "
		before=\$(stty -g)
		(echo \$BASHPID >'$tmp/game-pid'; exec '$top_builddir/client/examples/$1')
		echo status \$?
		[ \"\$(stty -g)\" = \"\$before\" ] && echo restored
		read -r"
	see 'Esc quits'
}

has_written_since() { (($(writes) > $1)); }

# A frame goes out whole, not in a write for each cursor move.
repaints_at_once() {
	[ -r /proc/self/io ] || return 0
	local before made
	before=$(writes)
	terminal resize-window -t game -y 30
	eventually has_written_since "$before"
	see 'Esc quits'
	made=$(($(writes) - before))
	((made <= 3)) || fail "$made writes to repaint"
}

ended() {
	see '^restored'
	see '^status 0'
	refute screen 'Esc quits'
	terminal kill-session -t game
}

# burst NAME 'TYPE CODE VALUE...'...: one write, so that no load can slow it.
burst() {
	local name=$1 each text
	shift
	# shellcheck disable=SC2086 # each is a list
	text=$(for each; do packet $each; done)
	echo "$text" >"$tmp/$name"
}

# A key that was just let go cannot be pressed again until it has debounced.
key() {
	burst "$1" "1 $2 1" "1 $2 0"
	sleep 0.02
}

# Bursts are quicker than any switch.
mkdir -p "$XDG_CONFIG_HOME/vpad"
printf '[pad dojo]\nmove.debounce = 0ms\n' >"$XDG_CONFIG_HOME/vpad/dojo.conf"

fifo keys
fifo pad
start_vpadd --input "$tmp/keys" --input "$tmp/pad"
spawn tmux tmux -S "$tmp/tmux" -f /dev/null -D
eventually test -S "$tmp/tmux"
plug pad gamepad

# With no keyboard the claim is refused, and Escape comes from the terminal.
start walk
see 'Joystick only\. .*keyboard'
repaints_at_once
axis pad $HAT_X -1
see 'x 0\.00  y 10\.00'
axis pad $HAT_X 0
key pad $SOUTH
see 'Variable step'
terminal send-keys -t game Escape
ended

start shooter
see 'Joystick only\. .*keyboard'
repaints_at_once
key pad $START
see 'Lives 3'
terminal send-keys -t game Escape
ended

start dojo
see 'Joystick only\. .*keyboard'
repaints_at_once
burst pad "3 $HAT_Y 1" "3 $HAT_X 1" "3 $HAT_Y 0" "1 $WEST 1" \
	"3 $HAT_X 0 1 $WEST 0"
see 'Fireball +236P +1'
terminal send-keys -t game Escape
ended

plug keys keyboard

start walk
refute screen 'Joystick only'
see 'Fixed step +60 frames'
key keys $KEY_SPACE
key keys $KEY_F
see 'Variable step +240 frames'
press keys $KEY_RIGHT
see '^ {79}@'
release keys $KEY_RIGHT
key keys $KEY_ESC
ended

# The first two enemies come down the middle, one exactly on the other.
start shooter
see 'Ready'
burst keys "1 $KEY_P 1" "1 $KEY_Z 1" "1 $KEY_Z 0" "1 $KEY_P 0"
see 'Score [1-9]'
see 'Score 1 '
key keys $KEY_P
see 'Paused'
key keys $KEY_H
see 'Hit boxes shown'
terminal capture-pane -ep -t game | grep -qP '\e\[7m(\e\[\d+m)*#\e\[0m' ||
	fail "the ship's hit box is not its middle cell"
key keys $KEY_ESC
ended

start dojo
burst keys "1 $KEY_U 1" "1 $KEY_J 1" "1 $KEY_U 0 1 $KEY_J 0"
see 'Throw +LP\+LK +1'
key keys $KEY_TAB
see 'Facing left'
burst keys "1 $KEY_S 1" "1 $KEY_A 1" "1 $KEY_S 0" "1 $KEY_U 1" \
	"1 $KEY_A 0 1 $KEY_U 0"
see 'Fireball +236P +1'
see '^↙'
sleep 1 # for that motion to leave every window
burst keys "1 $KEY_S 1" "1 $KEY_A 1" "1 $KEY_U 1" \
	"1 $KEY_S 0 1 $KEY_A 0 1 $KEY_U 0"
see 'Nearly Fireball: 23\(6\)P was left out'
key keys $KEY_ESC
ended

stop vpadd
fails 1 'walk: .*vpadd' "$top_builddir/client/examples/walk"
