ACLOCAL_AMFLAGS = -I .autotools

AM_CPPFLAGS = -I$(top_srcdir)/client/libvpad -I$(top_srcdir)/client \
	-DBINDIR='"$(bindir)"' -DPKGDATADIR='"$(pkgdatadir)"' \
	-DPKGSYSCONFDIR='"$(sysconfdir)/vpad"'
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(SANITIZER_CFLAGS)

# Each folder's Makefile.inc adds to these.
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
check_LIBRARIES =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
noinst_LTLIBRARIES =
TESTS =
KERNEL_TESTS =
BENCHMARKS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = README NEWS bootstrap .ci/run

include client/common/Makefile.inc
include client/libvpad/Makefile.inc
include daemon/Makefile.inc
include client/vpadctl/Makefile.inc
include client/beat/Makefile.inc
include client/examples/Makefile.inc
include conf/Makefile.inc
include man/Makefile.inc
include tests/Makefile.inc
