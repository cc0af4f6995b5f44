# An installed vpadd carries a keyboard and a hot-plugged joystick to vpadctl
# and to the README's client.
# shellcheck shell=bash source=tests/programs/common.sh
. "${top_srcdir:?}/tests/programs/common.sh"
# shellcheck source=tests/programs/installed.bash
. "$top_srcdir/tests/programs/installed.bash"

use_installed
build_readme_client
plug keys keyboard
start_vpadd
spawn watch vpadctl watch --no-keyboard beat
spawn game stdbuf -oL "$tmp/game"
heard() { tap keys "$KEY_Z" && has game key1; }
eventually heard

plug pad joystick
await watch ' connect Test Joystick'
: >"$tmp/game.out"
tap pad "$BUTTON1"
await game key1
await watch 'key1 release'
same "$(count watch 'key1 press')" 1

tap keys "$KEY_ESC"
wait "${pid[game]}"
stop watch
spawn watch vpadctl watch beat
await watch ' claim$'
tap keys "$KEY_SPACE"
await watch 'scratch press -1'
