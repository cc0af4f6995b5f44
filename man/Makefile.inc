man_MANS = man/vpadctl.1 \
	man/libvpad.3 man/vpad_bind.3 man/vpad_clock.3 man/vpad_command.3 \
	man/vpad_handlers.3 \
	man/vpad.conf.5 \
	man/vpad-beat.6 \
	man/vpad.7 man/vpad-commands.7 man/vpad-controllers.7 \
	man/vpad-performance.7 man/vpad-turntable.7 \
	man/vpadd.8

# Pages are written as NAME.N.in, so that they can name the installed paths.
EXTRA_DIST += $(man_MANS:=.in)
CLEANFILES += $(man_MANS)

$(man_MANS): %: %.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) \
		-e 's|@VERSION[@]|$(VERSION)|g' \
		-e 's|@pkgdatadir[@]|$(pkgdatadir)|g' \
		-e 's|@sysconfdir[@]|$(sysconfdir)|g' $< >$@

# Each function in a page's NAME gets a link to it.
MAN3_PAGES = $(notdir $(filter %.3,$(man_MANS)))
MAN3_LINKS = $(filter-out $(MAN3_PAGES),$(addsuffix .3,$(shell \
	$(SED) -n '/^\.SH NAME/,/^\.SH SYNOPSIS/p' $(srcdir)/man/$(1).in | \
	grep -o 'vpad_[a-z_]*')))

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(man3dir)'
	cd '$(DESTDIR)$(man3dir)' $(foreach page,$(MAN3_PAGES), \
		$(foreach link,$(call MAN3_LINKS,$(page)),&& ln -sf $(page) $(link)))

uninstall-local:
	rm -f $(foreach page,$(MAN3_PAGES),$(foreach link,$(call MAN3_LINKS,$(page)), \
		'$(DESTDIR)$(man3dir)/$(link)'))
