# vpadctl list and doctor against the number of devices, by the VM's wall clock,
# since waiting is the point. Emulation slows all alike, so read the ratios.
# shellcheck shell=bash
set -eu

if [ ! -d /run/vm ]; then
	exec "${top_srcdir:?}/tests/kernel/kernel-vm" bash "$(realpath "$0")"
fi

# The host's slow files and libtool's wrapper script would flatter the ratios.
mkdir /run/bench
cp -R "$top_srcdir/conf" "${top_builddir:?}"/client/{vpadctl/.libs/vpadctl,libvpad/.libs/*.so*} \
	"$top_builddir/daemon/vpadd" /run/bench
export PATH=/run/bench:/usr/bin:/bin LD_LIBRARY_PATH=/run/bench
ldd /run/bench/vpadctl | awk '$3 ~ "^/(usr|lib)" { print $3 }' | xargs cp -t /run/bench
top_srcdir=/run/bench "$top_builddir/tests/bench/ctl"
