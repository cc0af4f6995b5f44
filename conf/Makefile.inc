dist_pkgdata_DATA = conf/beat.conf
EXTRA_DIST += conf/demo.evemu
