RATE=20 # is variable RATE

rounded() { # is function rounded
    echo $(($1 / 100))
}

total() { # is function total
    local percent=$((100 + RATE))
    rounded $(($1 * percent)) # calls rounded
}
