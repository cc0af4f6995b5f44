# shellcheck shell=bash
# Bash completion for vpadctl(1). Its own output supplies every word.

_vpadctl_words() {
	local word operands=()

	for word in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
		[[ $word == -* ]] || operands+=("$word")
	done
	case ${COMP_WORDS[1]},${#operands[@]},${COMP_WORDS[COMP_CWORD]} in
	*,*,-*)
		vpadctl "${COMP_WORDS[1]}" --help |
			sed -n 's/^  .\{0,4\}\(--[a-z-]*\) .*/\1/p'
		echo --help
		;;
	record,*) echo keyboard mouse joystick joystick{1..8} /dev/input/event[0-9]* ;;
	list,* | reload,*) ;;
	*,0,*) vpadctl list --pads ;;
	bind,*) vpadctl show --controls "${operands[0]}" ;;
	run,*) echo -- ;;
	esac
}

_vpadctl() {
	local current=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
	local -a source

	if ((COMP_CWORD == 1)); then
		source=(-W "$(vpadctl --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version")
	elif [[ $before == -- ]]; then
		source=(-c)
	elif [[ $before == -o || $before == --output ||
		" ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
		compopt -o filenames 2>/dev/null
		source=(-f)
	else
		source=(-W "$(_vpadctl_words 2>/dev/null)")
	fi
	mapfile -t COMPREPLY < <(compgen "${source[@]}" -- "$current")
}

complete -F _vpadctl vpadctl
