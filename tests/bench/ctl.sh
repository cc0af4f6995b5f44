# vpadctl list and doctor against the number of devices. The VM's clock counts a
# nanosecond for each instruction, and all waiting in full.
# shellcheck shell=bash
set -eu

# The real program, not libtool's wrapper script, whose time would hide the rest.
build=${top_builddir:?}
VM_QEMU_ARGS='-icount shift=0,sleep=off -smp 1' VM_TIMEOUT=1800 \
	"${top_srcdir:?}/tests/kernel/kernel-vm" \
	env PATH="$build/client/vpadctl/.libs:$PATH" \
	LD_LIBRARY_PATH="$build/client/libvpad/.libs" "$build/tests/bench/ctl"
