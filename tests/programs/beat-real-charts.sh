#!/bin/bash
# Real charts, which we may not ship, against another parser's times.
# shellcheck source=tests/programs/common.sh
. "${top_srcdir:?run this through make}/tests/programs/common.sh"
charts=$top_srcdir/../shared/charts
[ -f "$charts/index.tsv" ] || exit 77

tail -n +2 "$charts/index.tsv" | tr '\t' '\037' >"$tmp/index"
while IFS=$'\037' read -r file _ title mode notes long artist _; do
	vpad-beat --notes "$charts/$file" |
		paste - "$charts/expected/$file.tsv" |
		awk -F'\t' '$2 != $5 || ($1 - $4)^2 > 1 || ($3 - $6)^2 > 1 {
			print; exit 1
		}' || fail "$file has other notes"
	vpad-beat --info "$charts/$file" >"$tmp/info.out"
	for line in "title: $title" "artist: $artist" "mode: $mode" \
		"notes: $notes" "long_notes: $long"; do
		grep -qxF -- "$line" "$tmp/info.out" || fail "$file: no $line"
	done
done <"$tmp/index"
