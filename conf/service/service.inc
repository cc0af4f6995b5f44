EXTRA_DIST += conf/service/activate conf/service/vpadd.service.in
CLEANFILES += conf/service/vpadd.service

conf/service/vpadd.service: conf/service/vpadd.service.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) 's|@bindir[@]|$(bindir)|g' $< >$@

dist_sysusers_DATA = conf/service/vpad.conf
dist_udevrules_DATA = conf/service/10-vpad.rules
if HAVE_SYSTEMD
dist_systemdsystemunit_DATA = conf/service/vpadd.socket
systemdsystemunit_DATA = conf/service/vpadd.service
endif

AM_DISTCHECK_CONFIGURE_FLAGS = --disable-activation
ACTIVATE = test -n '$(DESTDIR)' || $(srcdir)/conf/service/activate
ACTIVATE_FOLDERS = '$(bindir)' '$(systemdsystemunitdir)' '$(sysusersdir)' \
	'$(udevrulesdir)'

.PHONY: deactivate
if ACTIVATION
# A parallel make may get here before the programs are in place.
install-data-hook: install-exec
	@$(ACTIVATE) start $(ACTIVATE_FOLDERS)

# The units must still be there to be disabled.
UNINSTALL_UNITS = uninstall-systemdsystemunitDATA \
	uninstall-dist_systemdsystemunitDATA
$(UNINSTALL_UNITS): deactivate
deactivate:
	@$(ACTIVATE) stop $(ACTIVATE_FOLDERS)
endif
