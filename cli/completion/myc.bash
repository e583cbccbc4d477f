_myc() {
    local words candidate
    # COMP_WORDS would break `path::name` apart at its colons.
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == " " ]] && words+=("")
    # Bash replaces only what follows the last colon.
    local typed=${words[${#words[@]} - 1]} kept=""
    [[ $typed == *:* && $COMP_WORDBREAKS == *:* ]] && kept=${typed%:*}:
    COMPREPLY=()
    while IFS= read -r candidate; do
        COMPREPLY+=("$(printf %q "${candidate#"$kept"}")")
    done < <(myc completion --for -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _myc myc
