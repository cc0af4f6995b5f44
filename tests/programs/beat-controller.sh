#!/bin/bash
# vpad-beat on a daemon that serves it: a controller alone, and the claim.
# shellcheck source=tests/programs/beat-common.sh
. "${top_srcdir:?run this through make}/tests/programs/beat-common.sh"
fifo deck
fifo board
start_vpadd --input "$tmp/deck" --input "$tmp/board"
plug deck joystick
plug board keyboard
readonly START=$((BUTTON1 + 8)) SELECT=$((BUTTON1 + 9))

# Down and up in one write, since a menu repeats what a stall keeps held; and
# with no debounce, which would merge what a stall runs together.
mkdir -p "$XDG_CONFIG_HOME/vpad"
{
	echo '[pad beat]'
	printf '%s.debounce = 0ms\n' key{1..7} scratch
} >"$XDG_CONFIG_HOME/vpad/beat.conf"
flick() { printf '%s\n' "$(packet "$@" && packet "$1" "$2" 0)" >"$tmp/deck"; }
key() { for n; do flick 1 $((BUTTON1 + n - 1)) 1; done; }
down() { flick 3 1 -128; }
claim_is_free() {
	spawn other vpadctl watch beat
	await other ' - claim|another'
	stop other
	has other ' - claim'
}

mkdir -p "$XDG_DATA_HOME/vpad-beat/songs"
stream "$XDG_DATA_HOME/vpad-beat/songs/b.bms" 60
sed -i 's/Stream/b9/' "$XDG_DATA_HOME/vpad-beat/songs/b.bms"

echo '# Options and search.'
game
see "kernel's timestamps"
claim_is_free
key 1
see 'b9'
key 4 7 7 7 5
see 'Gauge +< hard'
key 3 3 2
see 'easy gauge'
key 4 1
down
down
key 5 6 6 6 5 1
see 'Search: b9'
see ' 1/1'

echo '# Play, speed and cover; the claim follows the focus.'
key 1
see 'EX SCORE'
claim_is_free && fail 'the game does not hold the claim'
codes '\e[O'
see 'The keyboard is free'
claim_is_free
codes '\e[I'
see 'Esc quit'
keys z
see 'try vpad-beat --terminal-keys'
eventually scores_after tap board "$KEY_Z"
press deck "$START"
key 2 2 3
down
see 'GREEN +490'
see 'COVER +5%'
tap deck "$SELECT"
release deck "$START"
see RESULT
claim_is_free

echo '# Again; Escape comes through the daemon.'
plays_again() { key 4 && shows 'HI-SPEED'; }
eventually plays_again
tap board "$KEY_ESC"
see SELECT

echo '# Calibration.'
key 2 2 2 6 1
see 'By eye'
key 7 1
see '0 of 16 taps'
for _ in {1..16}; do key 3; done
see 'Display offset: '
found=$(sed -n 's/.*Display offset: \([-+0-9]*\) ms.*/\1/p' "$tmp/screen.out")
keys Enter
see "Display offset +\\$found ms"
key 2

echo '# Key assign: a button, a key, and back to the default.'
key 6 1
see 'Kept in'
see 'key1 +Z +Joystick 1 Button 1 *$'
unplug deck
see 'key1 +Z +\(none\)'
plug deck joystick
see 'key1 +Z +Joystick 1 Button 1 *$'
key 7 7 1
see 'key3 +Press'
tap deck $((BUTTON1 + 11))
see 'key3 +X .*12'
key 7 1
see 'key4 +Press'
tap board "$KEY_A"
see 'key4 .*\<A\>'
grep -i '^key4 *=.*KEY_A' "$XDG_CONFIG_HOME/vpad/beat.conf"
tap deck $((BUTTON1 + 11))
see 'key4 +D '
key 2 2 1
ended 0

echo '# Presses during a stall count at their own time.'
stream "$tmp/stall.bms" 8
game stall.bms
see 'POOR +[1-9]'
signal_game STOP
key 1 1 1
# Until the song is over, when a press would meet no note.
sleep 9
signal_game CONT
see RESULT
keys Enter
ended 0
same "$(hits)" 3

game --terminal-keys
see "timing is the terminal's"
