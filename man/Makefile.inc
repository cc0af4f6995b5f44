man_MANS += man/vpad-beat.6
man_MANS += man/libvpad.3 man/vpad.7

# Pages are written as NAME.N.in, so that they can name the installed paths.
EXTRA_DIST += $(man_MANS:=.in)
CLEANFILES += $(man_MANS)

$(man_MANS): %: %.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SED) \
		-e 's|@VERSION[@]|$(VERSION)|g' \
		-e 's|@pkgdatadir[@]|$(pkgdatadir)|g' \
		-e 's|@sysconfdir[@]|$(sysconfdir)|g' $< >$@

man_MANS += man/vpad-commands.7 man/vpad_clock.3 man/vpad_command.3 \
	man/vpad_handlers.3
