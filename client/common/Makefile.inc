noinst_LTLIBRARIES += client/common/libtext.la
client_common_libtext_la_SOURCES = \
	client/common/macros.h \
	client/common/nearest.c client/common/nearest.h
