"""Work to be done: a graph of tasks that agents claim. Every edge, label, comment and claim is a field of its own."""
