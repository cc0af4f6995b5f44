# One user cannot use up what the active user needs.
# timeout: 900
# shellcheck shell=bash source=tests/kernel/logins.sh
. "${top_srcdir:?}/tests/kernel/logins.sh"

# nuisance WAY: Bob's, in a process group of its own.
nuisance() { spawn nuisance as-bob setsid "$tmp/nuisance" "$1"; }

alice_plays() {
	switch_to alice
	spawn game as-alice vpadctl watch beat
	plays_keys game
	plays_stick game
	same "$(unit MainPID)" "$daemon"
	stop game
	kill -KILL -- "-${pid[nuisance]}"
	stop nuisance
}

resident_mib() { awk '/^VmRSS/ { print int($2 / 1024) }' "/proc/$daemon/status"; }

set_up_service
systemctl start vpadd.service
daemon=$(unit MainPID)
# Less room than Bob asks for, so that the test need not be long.
prlimit --pid "$daemon" --nofile=1000
patience=100

for way in connections unread memory; do
	echo "$way, taken while active and kept"
	switch_to bob
	nuisance $way
	await nuisance busy
	(($(resident_mib) < 300)) || fail "vpadd grew to $(resident_mib) MiB"
	alice_plays
done

echo "requests from a user who is no longer active"
switch_to bob
nuisance reloads
await nuisance connected
switch_to alice
since=$(date '+%F %T')
kill -USR1 "${pid[nuisance]}"
await nuisance busy
alice_plays
same "$(journalctl -u vpadd --since "$since" | grep -c reloaded)" 0

echo "a descriptor that is slow to close, from a refused user and a served one"
busybox ip link set lo up
for active in alice bob; do
	switch_to $active
	kill -STOP "$daemon"
	nuisance linger
	await nuisance busy
	kill -CONT "$daemon"
	alice_plays
done

echo "a refused user who connects without pause fills neither backlog nor log"
since=$(date '+%F %T') start=$SECONDS
nuisance knock
await nuisance busy
alice_plays
lines=$(journalctl -u vpadd --since "$since" | wc -l)
((lines <= 100 * ((SECONDS - start) / 10 + 2))) || fail "$lines lines were logged"
