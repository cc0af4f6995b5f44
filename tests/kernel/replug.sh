# 500 plugs and unplugs, half of them while vpadd opens the device.
# timeout: 900
# shellcheck shell=bash
exec "${top_builddir:?}/tests/kernel/replug" 500
