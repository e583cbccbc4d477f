"""Questions about code beyond "where is it" and "who calls it". Each is handed a current index."""
