#!/bin/bash
# The zsh completion, in a real zsh.
command -v zsh >/dev/null || exit 77
# shellcheck source=tests/programs/ctl-common.sh
. "${top_srcdir:?run this through make}/tests/programs/ctl-common.sh"

start_vpadd
cat >"$tmp/.zshrc" <<RC
fpath=("$top_srcdir/client/vpadctl/completion" \$fpath)
autoload -U compinit && compinit -u -D
PS1='ready> '
RC
terminal new-session -d -s game "ZDOTDIR=$tmp zsh -d"
see 'ready>'

completes() {
	keys C-u "vpadctl $1" Tab
	see "^ready> vpadctl $2$"
}
completes moni monitor
completes 'watch --no-k' 'watch --no-keyboard'
completes 'show --json fig' 'show --json fight'
completes 'bind beat key1 sel' 'bind beat key1 select'
completes 'run beat -- mkfif' 'run beat -- mkfifo'
