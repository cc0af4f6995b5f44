# The Debian packages, from installation to purge.
# timeout: 900
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

can_open_uinput() { setpriv "$@" sh -c ': <>/dev/uinput' 2>/dev/null; }
process() { sed -n "s/^$1:\s*//p" "/proc/$(unit MainPID)/status"; }

purge_packages
log_in_at alice 2
switch_to alice
add_user member
usermod -aG input member

echo "someone who was logged in before the install plays at once"
modprobe -r uinput
dpkg -i "$top_builddir"/*.deb
same "$(unit ActiveState)" inactive
same "$(unit UnitFileState vpadd.socket)" enabled
set_up_desk
spawn game as-alice vpadctl watch beat
await game ' claim$'
plays_keys game
plays_stick game
refute desktop "^1 $KEY_Z "
same "$(id -Gn alice)" alice

echo "hotplug works inside the sandbox"
plug late joystick 'Late Pad'
await game ' connect Late Pad'
unplug late
await game ' disconnect Late Pad'

echo "the service is unprivileged, confined and real-time"
same "$(ps -o user=,class=,rtprio= -L "$(unit MainPID)" | sort -u | xargs)" 'vpad FF 10'
same "$(process CapBnd) $(process NoNewPrivs) $(process Seccomp)" '0000000000000000 1 2'
systemd-analyze verify --man=no vpadd.socket vpadd.service
systemd-analyze security --threshold=10 vpadd | tail -n 1

echo "uinput is given to the service alone"
can_open_uinput --reuid vpad --regid input --clear-groups || fail "not to vpad"
! can_open_uinput --reuid member --regid member --init-groups || fail "to group input"
! can_open_uinput --reuid alice --regid alice --init-groups || fail "to the user"

echo "and is taken from nobody"
can_open_uinput --bounding-set -all --inh-caps -all || fail "from root's services"
echo 'KERNEL=="uinput", GROUP="member", MODE="0660"' >/etc/udev/rules.d/60-other.rules
udevadm control --reload
udevadm trigger --settle /sys/class/misc/uinput
can_open_uinput --reuid member --regid member --init-groups || fail "from another rule"
can_open_uinput --reuid vpad --regid input --clear-groups || fail "lost to another rule"
rm /etc/udev/rules.d/60-other.rules
chgrp root /dev/uinput

echo "the virtual gamepad works inside the sandbox, for the active user alone"
spawn run as-alice vpadctl run beat -- sh -c 'echo ready; exec sleep 999'
await run ready
udevadm settle
mapfile -t nodes < <(grep -lx vpadd/gamepad /sys/class/input/{event,js}*/device/phys | cut -d / -f 5)
same ${#nodes[@]} 2
add_user bob
for name in "${nodes[@]}"; do
	as-alice test -r "/dev/input/$name"
	! as-bob test -r "/dev/input/$name" || fail "anyone can read $name"
done
spawn gamepad "$top_builddir/tests/kernel/evdev-read" "/dev/input/${nodes[0]}"
eventually taps_to gamepad '^1 304 0' stick "$BUTTON1"
stop run

echo "a program builds against the packages"
printf '#include <vpad.h>\nint main(void) { struct vpad *p; return vpad_open("beat", 0, &p); }\n' >"$tmp/tiny.c"
# shellcheck disable=SC2046
cc -o /usr/local/bin/tiny "$tmp/tiny.c" $(pkg-config --cflags --libs vpad)
as-alice tiny

echo "an upgrade restarts the service, and the game carries on"
printf '[pad beat]\nkey1 = KEY_Z, KEY_ENTER\n' >/etc/vpad/mine.conf
dpkg-deb --raw-extract "$top_builddir"/vpad_*.deb "$tmp/newer"
sed -i '/^Version:/s/$/+1/' "$tmp/newer/DEBIAN/control"
dpkg-deb -Znone --build "$tmp/newer" "$tmp/newer.deb"
before=$(unit MainPID)
press keys "$KEY_D"
await game 'key4 press'
dpkg -i "$tmp/newer.deb"
await game 'key4 release 0 forced'
release keys "$KEY_D"
eventually taps_to game 'key1 release' keys "$KEY_ENTER"
plays_stick game
[ "$(unit MainPID)" != "$before" ] || fail "the old daemon still runs"

echo "removal stops the service, even under a game, and leaves the configuration"
dpkg --remove vpad-beat vpad
desktop_types
same "$(unit ActiveState) $(unit ActiveState vpadd.socket)" 'inactive inactive'
[ ! -e /run/vpad/socket ] || fail "the socket is left"
same "$(stat -c %U /dev/uinput)" root
purge_packages
same "$(ls /etc/vpad)" mine.conf
[ ! -L /etc/systemd/system/sockets.target.wants/vpadd.socket ] || fail "still enabled"
rm -r /etc/vpad
