# shellcheck shell=bash
# GCC 12's ThreadSanitizer cannot cope with the address randomisation of newer kernels.
exec setarch -R "${top_builddir:?}/tests/unit/test-ring"
