function Counter(step) { // is function Counter
  this.step = step
}

Counter.prototype.next = function (value) { // is method Counter.next
  const limit = 100
  return clamp(value + this.step, limit) // calls clamp
}

const clamp = (value, limit) => Math.min(value, limit) // is function clamp

module.exports = { Counter }
