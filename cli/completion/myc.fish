function __myc_candidates
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    myc completion --for -- $words[2..-1] "$typed" 2>/dev/null
end
complete -c myc -f -a '(__myc_candidates)'
complete -c myc -F -n 'not count (__myc_candidates) >/dev/null'
