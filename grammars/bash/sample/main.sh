source "$(dirname "$0")/lib/cart.sh"

goodbye() { # is function goodbye
    echo "Thank you."
}

trap goodbye EXIT # may call goodbye
echo "To pay: $(total 250)" # calls total
