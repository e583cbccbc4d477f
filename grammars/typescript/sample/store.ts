export interface Store { // is interface Store
  load(key: string): string // is method Store.load
}

export class MemoryStore implements Store { // is class MemoryStore
  load(key: string): string { // is method MemoryStore.load
    const width = 12
    return key.padEnd(width)
  }
}
