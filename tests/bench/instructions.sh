# The cost of a press and of an idle frame, in the VM's instruction clock.
# shellcheck shell=bash
set -eu

# shellcheck disable=SC2016 # the guest expands them
VM_QEMU_ARGS='-icount shift=0,sleep=off -smp 1' VM_TIMEOUT=1800 \
	"${top_srcdir:?}/tests/kernel/kernel-vm" env top_srcdir="$top_srcdir" \
	bash -ec '"$0/press"; "$0/idle"' "${top_builddir:?}/tests/bench"
