DEBIAN_FILES = $(addprefix conf/debian/,changelog control copyright rules \
	not-installed source/format libvpad0.install libvpad-dev.install \
	vpad.dirs vpad.docs vpad.install vpad.postinst vpad.postrm \
	vpad-beat.install)
EXTRA_DIST += $(DEBIAN_FILES)
CLEANFILES += deb.stamp $(wildcard *vpad*_*.deb)

# The packages are built from the tarball, and left in the build folder.
.PHONY: deb
deb: deb.stamp
deb.stamp: $(filter-out tests/%,$(DISTFILES))
	@head -n 1 $(srcdir)/conf/debian/changelog | grep -qF '($(VERSION))' || \
		{ echo 'conf/debian/changelog lacks $(VERSION)' >&2; exit 1; }
	rm -rf deb.tmp *vpad*_*.deb && mkdir deb.tmp
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=deb.tmp/$(distdir)
	cp -R deb.tmp/$(distdir)/conf/debian deb.tmp/$(distdir)/
	cd deb.tmp/$(distdir) && env -u MAKEFLAGS -u MAKELEVEL CC='$(CC)' \
		DEB_BUILD_OPTIONS='nocheck noautodbgsym' \
		dpkg-buildpackage -Pnocheck -b -us -uc >../../deb.log 2>&1 || \
		{ tail -n 40 ../../deb.log; exit 1; }
	mv deb.tmp/*.deb . && rm -rf deb.tmp deb.log && touch $@
