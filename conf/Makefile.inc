dist_pkgdata_DATA = conf/beat.conf
