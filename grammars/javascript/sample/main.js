const { Counter } = require('./counter')

function main(other) { // is function main
  const counter = new Counter(2) // calls Counter
  other.next(1) // may call Counter.next
  return counter.next(0) // calls Counter.next
}
