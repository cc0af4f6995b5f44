#!/bin/bash
# The monitor, through a real terminal.
# shellcheck source=tests/programs/ctl-common.sh
. "${top_srcdir:?run this through make}/tests/programs/ctl-common.sh"

# A switch that bounces once, then a disc that reports every 4 ms.
{
	turntable 'Timed Deck'
	printf 'E: 0.%03d 1 120 %d\nE: 0.%03d 0 0 0\n' 0 1 0 4 0 4 8 1 8 88 0 88
	for i in {25..99}; do
		printf 'E: 0.%03d 3 0 %d\nE: 0.%03d 0 0 0\n' $((4 * i)) "$i" $((4 * i))
	done
	printf 'E: 900.0 3 0 7\nE: 900.0 0 0 0\n'
} >"$tmp/timed.evemu"
fifo stick
fifo board
start_vpadd --input "$tmp/stick" --input "$tmp/board" --input "$tmp/timed.evemu"
plug stick joystick $'Evil\e]0;owned\a Stick'
plug board keyboard

echo "the rate, jitter and chatter of a device"
ctl monitor beat
see 'Timed Deck +250 Hz +0.00 ms .* 1 button1'
see '\+0.29 laps'
same "$(terminal display -t game -p '#{pane_title}' | grep -c owned)" 0

echo "lit buttons, their sources, and how many keys were held at once"
see 'Esc gives the keyboard back'
send board 1 "$KEY_Z" 1 1 "$KEY_X" 1 1 "$KEY_A" 1
see '\[key1\].*\[key3\]'
see 'key3 press 1 +KEY_X +Test Keyboard'
see 'unbound press +KEY_A'
send board 1 "$KEY_Z" 0 1 "$KEY_X" 0 1 "$KEY_A" 0
see 'Test Keyboard .* 0, most 3'

echo "unbound inputs are spelled as in a config"
tap stick 299
axis stick 16 -1
see 'unbound press +joystick:button12 +Evil'
see 'unbound move -1 +joystick:ABS_HAT0X-'

echo "it survives any size, and the daemon's going"
for size in 1x1 20x5 200x60 80x24; do
	terminal resize-window -t game -x "${size%x*}" -y "${size#*x}"
	sleep 0.1
done
tap board "$KEY_ESC"
see 'q quit'
stop vpadd
see 'vpadd has gone'
keys q
ended 0

echo "with no pad it shows a device's own inputs"
unplug stick
start_vpadd --input "$tmp/stick"
plug stick joystick
LC_ALL=C ctl monitor --no-keyboard
see 'button12'
send stick 1 "$BUTTON3" 1 3 0 -128
see '\[button3\]'
see 'ABS_X .* -128'
unplug stick
see 'None. Plug in'
keys Escape
ended 0
