class Tax { // is class Tax
  int rate() => 20; // is method Tax.rate
}

int rounded(int amount) => amount ~/ 100; // is function rounded
