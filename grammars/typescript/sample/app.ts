import { MemoryStore, type Store } from './store.js'

export function greet(store: Store): string { // is function greet
  const fallback = new MemoryStore() // calls MemoryStore
  const name = store.load('name') // calls Store.load; may call MemoryStore.load
  return name || fallback.load('guest') // calls MemoryStore.load
}
