#!/bin/bash
# The wizard, through a real terminal.
# shellcheck source=tests/programs/ctl-common.sh
. "${top_srcdir:?run this through make}/tests/programs/ctl-common.sh"

file=$XDG_CONFIG_HOME/vpad/beat.conf
value() { vpadctl show "$1" | sed -n "s/^$2 *= *\([^;]*[^; ]\).*/\1/p"; }
fifo deck
fifo board
start_vpadd --input "$tmp/deck" --input "$tmp/board"

echo "it needs a terminal and real controls"
fails 1 terminal vpadctl bind beat </dev/null
fails 1 'did you mean scratch\?' vpadctl bind beat scrach
fails 1 'did you mean scratch.cw' vpadctl bind beat scratch.cv

echo "leaving early changes nothing"
ctl bind beat
see 'No controller is attached'
plug deck stranger
plug board keyboard
for way in q C-c; do
	answer key1 deck 295
	see 'key1 +Button 8'
	keys Tab
	see 'live test'
	keys $way
	ended "$([ $way = q ] && echo 0 || echo 130)"
	[ ! -e "$file" ] || fail "$way saved"
	ctl bind beat
done

echo "a repeat is questioned, and going back undoes an answer"
answer key1 deck 299
answer key2 deck 299
see 'Button 12 is already used by key1'
answer key2 deck 296
see '^ key3: '
keys BSpace
see '^ key2: '
keys Space
see 'key2 +skipped'
answer key3 deck 289
see 'Button 2 was already used by key2'
see '^ key4: '
sweep deck 16 -1 0
see 'key4 +Hat left'
answer key5 deck 299
see 'already used by key1'
tap deck 299
see '^ key6: '

echo "a key is bound under the claim, and Escape is not"
keys k
see 'Esc gives the keyboard back'
tap board "$KEY_A"
see 'key6 +A$'
tap board "$KEY_ESC"
see 'Space skip'
see '^ key7: '

echo "a turntable is bound both ways, and only to a scratch"
turn deck 3 100 -5 60
see 'does not spring back'
keys Space
see '^ scratch.cw: '
sleep 0.5
turn deck 3 56 -5 60
see 'scratch.cw +RX axis - \(turntable\)'
see '^ start: '
keys Tab
see 'live test'
press deck 289
see '\[key3\]'
shows '\[key2\]' && fail "one button works two keys"
release deck 289
keys Enter
ended 0
has ctl "saved $file" || fail "it did not say where"
cat "$file"
same "$(value beat scratch.spin)" 'iidx-1p:ABS_X, acme-dj-deck-7777:ABS_RX~'
same "$(value beat key2)" 'KEY_S, ps2-1p:button7'
same "$(value beat key5)" 'KEY_C, ps2-1p:button2, acme-dj-deck-7777:button12'
same "$(value beat key6)" 'beat-1p:button6, ps2-1p:button5, KEY_A'
vpadctl show beat | grep -q '^start .*beat-1p:button9' || fail "start was not given back"
vpadd -c "$file" --check

echo "a stick and a trigger, in a small window"
columns=40 rows=10 ctl bind gamepad left righttrigger
see '^ left.up: '
sweep deck 0 20 60 100 127 60 0
see '^ left.left: '
sweep deck 1 -20 -60 -100 -128 -60 0
see '^ righttrigger.axis: '
sweep deck 5 30 90 170 255 120 0
see 'live test'
keys Enter
ended 0
spawn out vpadctl watch --no-keyboard gamepad
await out ' connect Acme'
send deck 3 0 127 3 5 255
await out 'left move 0.000 1.000 8'
await out 'righttrigger move 1.000'
stop out

echo "the mouse, and the twin of a controller"
stop vpadd
unplug deck
unplug board
fifo twin
fifo rodent
start_vpadd --input "$tmp/deck" "$tmp/twin" "$tmp/board" "$tmp/rodent"
plug deck turntable Twin usb-1
plug twin turntable Twin usb-2
plug board keyboard
plug rodent mouse
ctl bind --mouse sdvx knob-l fx-l bt-a
see 'Esc gives'
for _ in 1 2 3 4 5; do packet 2 0 -40 2 1 9; done >"$tmp/rodent"
see '^ fx-l: '
sleep 0.4
send rodent 2 8 1
answer bt-a twin 299
see 'live test'
keys Enter
ended 0
[[ $(value sdvx knob-l.spin) == *', mouse:REL_X~' ]] || fail "no mouse"
[[ $(value sdvx fx-l) == *', mouse:REL_WHEEL+' ]] || fail "no wheel"
spawn out vpadctl watch --no-keyboard sdvx
await out ' connect Twin' 2
tap deck 299
tap twin 299
await out 'bt-a release'
same "$(count out 'bt-a press')" 1
stop out
stop vpadd

echo "a real turntable's values, in both its modes"
for capture in analog-cw-slow:turntable: analog-ccw-slow:turntable:~ \
	digital-cw-slow:three-state: digital-ccw-slow:three-state:~; do
	IFS=: read -r name kind mark <<<"$capture"
	recording=$top_srcdir/../shared/devices/phoenixwan-$name.evemu
	[ -f "$recording" ] || continue
	rm -f "$file"
	# A recording's end unplugs it.
	cat "$recording" - <<<$'E: 900.0 1 120 1\nE: 900.0 0 0 0' >"$tmp/disc.evemu"
	start_vpadd --input "$tmp/disc.evemu"
	ctl bind beat scratch key1
	see "scratch.cw +X axis . \($kind\)"
	keys Tab Enter
	ended 0
	grep -qx "scratch.spin = p[a-z-]*-8048:ABS_X$mark" "$file" || fail "$name"
	stop vpadd
done
