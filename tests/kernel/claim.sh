# A keystroke goes to the desktop or to vpad, never to both.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"
# shellcheck source=tests/kernel/desktop.bash
. "$top_srcdir/tests/kernel/desktop.bash"

claim() {
	spawn out vpadctl watch "${1:-beat}"
	await out ' claim$'
}

remove_built_in_keyboard

echo "no press reaches both while the claim comes and goes"
"$top_builddir/tests/kernel/claim-race"

echo "with no Escape key, a claim is refused"
plug keypad describe Keypad '1209 0004' "$KEY_Z $KEY_X" ''
start_vpadd
spawn out vpadctl watch beat
await out 'no keyboard with an Escape key'
is_free keypad || fail "grabbed with no way out"
stop out
unplug keypad

echo "an unclaimed key reaches no client, even from a node that is a joystick"
plug keys keyboard
plug both describe 'Pad With Keys' '1209 0005' "$(echo {1..111} {288..299})" ''
plug rodent mouse
desktop keys
press both "$KEY_S"
spawn other vpadctl watch --no-keyboard beat
await other ' connect Pad With Keys'
tap keys "$KEY_Z"
tap both "$KEY_Z"
release both "$KEY_S"
tap both "$BUTTON3"
await other 'key3 release'
await keys-desktop "^1 $KEY_Z 0"
refute other 'key[12]'

echo "a grabbed key reaches only the claimant, and an unbound mouse is left"
claim
tap keys "$KEY_X"
tap both "$KEY_D"
await out 'key[34] release' 2
is_free rodent || fail "the mouse was grabbed"
spawn second vpadctl watch beat
await second 'another program holds'
stop second

echo "Escape ends the claim and releases what was held"
press keys "$KEY_C"
await out 'key5 press'
tap both "$KEY_ESC"
await out ' unclaim$'
same "$(tail -n 3 "$tmp/out.out" | cut -d ' ' -f 2- | xargs)" \
	'- escape key5 release 0 forced - unclaim'
release keys "$KEY_C"
eventually desktop_hears keys
refute keys-desktop "^1 ($KEY_X|$KEY_C) 1"
refute other 'key[45]|claim|escape'
same "$(count out ' claim$')" 1
stop out
stop other

echo "a key held at the start keeps only its own keyboard with the desktop"
press keys "$KEY_ENTER"
claim
tap both "$KEY_Z"
await out 'key1 release'
tap keys "$KEY_S"
release keys "$KEY_ENTER"
await keys-desktop "^1 $KEY_ENTER 0"
eventually plays keys "$KEY_X" key3
refute out 'start|key2'

echo "a killed client gives the keyboard back"
stop out KILL
eventually desktop_hears keys

echo "a frozen client's keyboard is freed by Escape, also on a stuck keyboard"
press both "$KEY_A"
claim
kill -STOP "${pid[out]}"
is_grabbed keys || fail "not grabbed"
tap both "$KEY_ESC"
eventually desktop_hears keys
kill -CONT "${pid[out]}"
await out ' escape$'
stop out
unplug both

echo "a mouse that the pad binds is grabbed, and comes back"
mkdir -p "$XDG_CONFIG_HOME/vpad"
printf '[pad aim]\nfire = mouse:BTN_LEFT\n' >"$XDG_CONFIG_HOME/vpad/aim.conf"
claim aim
tap rodent "$BTN_LEFT"
await out 'fire release'
is_grabbed rodent || fail "the mouse is not grabbed"

echo "the claim goes with the last Escape key, and returns with it"
unplug keys
await out ' unclaim$'
eventually is_free rodent
plug keys keyboard
await out ' claim$' 2
desktop keys

echo "SIGTSTP gives everything back before the daemon stops"
kill -TSTP "${pid[vpadd]}"
eventually grep -q '^State:.T' "/proc/${pid[vpadd]}/status"
is_free keys || fail "stopped with the keyboard"
is_free rodent || fail "stopped with the mouse"
kill -CONT "${pid[vpadd]}"
await out ' unclaim$' 2
stop out

echo "Escape held for two seconds bars claims, though its claimant has gone"
claim
press keys "$KEY_ESC"
await out ' escape$'
stop out
await vpadd 'Escape was held down'
release keys "$KEY_ESC"
spawn out vpadctl watch beat
await out 'bars keyboard claims'
eventually desktop_hears keys
refute vpadd 'KEY_'

echo "a private daemon serves no other user"
chmod 755 "$tmp"
fails 1 'not the active user' setpriv --reuid=65534 --regid=65534 --clear-groups \
	vpadctl list
