# vpadctl list and doctor against the number of devices. The VM's clock counts a
# nanosecond for each instruction, and all waiting in full.
# shellcheck shell=bash
set -eu

if [ ! -d /run/vm ]; then
	VM_QEMU_ARGS='-icount shift=0,sleep=off -smp 1' VM_TIMEOUT=1800 \
		exec "${top_srcdir:?}/tests/kernel/kernel-vm" bash "$(realpath "$0")"
fi

# That clock leaps whenever the guest waits for the host's files, so all runs
# from memory, and without libtool's wrapper script.
mkdir /run/bench
cp -R "$top_srcdir/conf" "${top_builddir:?}"/client/{vpadctl/.libs/vpadctl,libvpad/.libs/*.so*} \
	"$top_builddir/daemon/vpadd" /run/bench
export PATH=/run/bench:/usr/bin:/bin LD_LIBRARY_PATH=/run/bench
ldd /run/bench/vpadctl | awk '$3 ~ "^/(usr|lib)" { print $3 }' | xargs cp -t /run/bench
top_srcdir=/run/bench "$top_builddir/tests/bench/ctl"
