# A private daemon, where logind runs.
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

set_up_service
log_in_at member 4
usermod -aG input member
switch_to member
socket=/tmp/private-$$
private=(env VPAD_SOCKET="$socket")

echo "it serves its own user and root, and not whoever is active"
fifo tape
spawn vpadd as-member vpadd --socket "$socket" --input "$tmp/tape"
await vpadd listening
spawn game as-member "${private[@]}" vpadctl watch beat
plug tape joystick Tape
plays_keys game
"${private[@]}" vpadctl list | grep 'Test Keyboard'
switch_to alice
refused alice "${private[@]}"

echo "the seat's devices stop while someone else is active; recordings go on"
await game ' disconnect Test' 2
keys_bypass game
before=$(count game ' key2 ')
tap stick "$BUTTON2"
eventually taps_to game 'key3 release' tape "$BUTTON3"
same "$(count game ' key2 ')" "$before"
switch_to member
plays_keys game
stop game
stop vpadd

echo "one that root starts is private too"
spawn vpadd vpadd --socket "$socket"
await vpadd listening
refused member "${private[@]}"
switch_to_nobody
spawn game "${private[@]}" vpadctl watch beat
plays_keys game
switch_to alice
keys_bypass game
stop game
stop vpadd

echo "started with sudo, it serves root for the user at the seat"
scope=/sys/fs/cgroup$(unit ControlGroup "session-${session[alice]}.scope")
spawn vpadd sh -c "echo \$\$ >$scope/cgroup.procs && exec vpadd --socket $socket"
await vpadd listening
spawn game "${private[@]}" vpadctl watch beat
plays_keys game
switch_to bob
keys_bypass game
