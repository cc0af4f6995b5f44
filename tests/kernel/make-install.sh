# "make install" gives a working service under the prefix of this build.
# timeout: 900
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

prefix=$(sed -n 's/^prefix = //p' "$top_builddir/Makefile")
if [[ $prefix =~ ^/(home|root|tmp|var/tmp)/ ]] ||
	! grep -q '^install-data-hook:' "$top_builddir/Makefile"; then
	echo "this build does not start a service"
	exit 77
fi

purge_packages
! id vpad &>/dev/null || userdel vpad
log_in_at alice 2
log_in_at bob 3
switch_to alice
set_up_desk

make -s -C "$top_builddir" install
spawn game as-alice "$prefix/bin/vpadctl" watch beat
plays_keys game
plays_stick game
refused bob env PATH="$prefix/bin"
same "$(readlink "/proc/$(unit MainPID)/exe")" "$prefix/bin/vpadd"
same "$(unit UnitFileState vpadd.socket) $(stat -c %U /dev/uinput)" 'enabled vpad'

echo "installing again restarts it"
before=$(unit MainPID)
make -s -C "$top_builddir" install
plays_keys game
[ "$(unit MainPID)" != "$before" ] || fail "the old daemon still runs"

make -s -C "$top_builddir" uninstall
desktop_types
same "$(unit ActiveState) $(unit ActiveState vpadd.socket)" 'inactive inactive'
same "$(find /etc/systemd /etc/udev -name '*vpad*')" ''
