# Each fault ends with nothing stuck, no keyboard left grabbed and the game
# still running.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"
# shellcheck source=tests/kernel/desktop.bash
. "$top_srcdir/tests/kernel/desktop.bash"

remove_built_in_keyboard
plug keys keyboard
plug pad joystick
desktop keys
start_vpadd
spawn out vpadctl watch beat
await out ' claim$'

echo "a reload in mid-play disturbs nothing"
press keys "$KEY_Z"
press pad "$BUTTON2"
await out 'key[12] press' 2
vpadctl reload
tap keys "$KEY_X"
await out 'key3 release'
refute out 'key[12] release|unclaim'

echo "the daemon is killed in mid-play, and comes back"
stop vpadd KILL
await out 'key[12] release 0 forced' 2
release keys "$KEY_Z"
eventually desktop_hears keys
start_vpadd
await out ' claim$' 2
release pad "$BUTTON2"
eventually plays keys "$KEY_X" key3
same "$(count out key2)" 2

echo "a keyboard that another program has grabbed"
stop out
eventually is_free keys
spawn rival "$top_builddir/tests/kernel/evdev-read" "${node[keys]}" --grab
await rival ready
spawn out vpadctl watch beat
await out 'grabbed by another program'
eventually plays pad "$BUTTON1" key1
refute out ' claim$'
stop out

echo "its virtual keyboard is a source, and the real one is taken when let go"
plug virtual keyboard 'Remapped Keyboard'
spawn out vpadctl watch beat
await out ' claim$'
eventually plays virtual "$KEY_X" key3
stop rival
eventually plays keys "$KEY_D" key4
unplug virtual

echo "a node that is missing at first is read once it is there"
stop out
mv "${node[pad]}" "${node[pad]}.away"
spawn out vpadctl watch beat
await out ' claim$'
mv "${node[pad]}.away" "${node[pad]}"
udevadm trigger --action=change --subsystem-match=input
eventually plays pad "$BUTTON1" key1

echo "running out of descriptors"
limit=$(prlimit --pid "${pid[vpadd]}" --nofile --output SOFT --noheadings)
for ((fd = 0; ; fd++)); do [ -L "/proc/${pid[vpadd]}/fd/$fd" ] || break; done
prlimit --pid "${pid[vpadd]}" --nofile="$fd:"
fails 1 'descriptors' vpadctl list
prlimit --pid "${pid[vpadd]}" --nofile=3:
plug late joystick 'Late Pad'
spawn waiting vpadctl watch --no-keyboard beat
await vpadd 'cannot take a client' 2
eventually plays keys "$KEY_X" key3
prlimit --pid "${pid[vpadd]}" --nofile="$((limit)):"
await waiting ' connect '
stop waiting
refute vpadd 'too many lines'
await out ' connect Late Pad'
eventually plays late "$BUTTON2" key2

echo "a device that may not be read is named as such"
stop out
stop vpadd
chmod 777 "$tmp"
spawn vpadd setpriv --reuid=65534 --regid=65534 --clear-groups \
	vpadd -c "$top_srcdir/conf"
await vpadd 'listening on'
spawn out vpadctl watch beat
await out 'no permission to read the keyboard'
eventually desktop_hears keys
