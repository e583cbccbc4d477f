_myc() {
    local -a candidates
    candidates=(${(f)"$(myc completion --for -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
    compadd -a candidates || _files
}
compdef _myc myc
