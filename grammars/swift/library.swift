// An outline of the commonest parts of Swift's library. It is read for types alone, and never compiled.
// Protocols that have an associated type are written as generic classes.

// A base that is not outlined stands for all the protocols that a type meets.
struct Bool: Hashable {}
struct Int: Hashable {}
struct Double: Hashable {}
struct Character: Hashable {}

class IteratorProtocol<Element> {
    func next() -> Element {}
}

class Sequence<Element>: Copyable {
    var count: Int
    var isEmpty: Bool
    var lazy: [Element]
    func makeIterator() -> IteratorProtocol<Element> {}
    func forEach(_ body: (Element) -> Void) {}
    func map<Result>(_ how: (Element) -> Result) -> [Result] {}
    func compactMap<Result>(_ how: (Element) -> Result) -> [Result] {}
    func flatMap<Result>(_ how: (Element) -> Sequence<Result>) -> [Result] {}
    func reduce<Result>(_ start: Result, _ how: (Result, Element) -> Result) -> Result {}
    func reduce<Result>(into start: Result, _ how: (Result, Element) -> Void) -> Result {}
    func filter(_ test: (Element) -> Bool) -> [Element] {}
    func first(where test: (Element) -> Bool) -> Element {}
    func last(where test: (Element) -> Bool) -> Element {}
    func contains(_ item: Element) -> Bool {}
    func contains(where test: (Element) -> Bool) -> Bool {}
    func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
    func sorted(by order: (Element, Element) -> Bool = { true }) -> [Element] {}
    func min(by order: (Element, Element) -> Bool = { true }) -> Element {}
    func max(by order: (Element, Element) -> Bool = { true }) -> Element {}
    func reversed() -> [Element] {}
    func shuffled() -> [Element] {}
    func enumerated() -> [(Int, Element)] {}
    func prefix(_ count: Int) -> [Element] {}
    func prefix(while test: (Element) -> Bool) -> [Element] {}
    func suffix(_ count: Int) -> [Element] {}
    func dropFirst(_ count: Int = 1) -> [Element] {}
    func dropLast(_ count: Int = 1) -> [Element] {}
    func drop(while test: (Element) -> Bool) -> [Element] {}
    func joined(separator: String = "") -> String {}
}

class Collection<Element>: Sequence<Element> {
    var first: Element
    var last: Element
    subscript(at: Int) -> Element {}
    func randomElement() -> Element {}
    func firstIndex(where test: (Element) -> Bool) -> Int {}
    func lastIndex(where test: (Element) -> Bool) -> Int {}
    func append(_ item: Element) {}
    func append(contentsOf items: Sequence<Element>) {}
    func insert(_ item: Element, at: Int = 0) {}
    func remove(at: Int) -> Element {}
    func removeFirst() -> Element {}
    func removeLast() -> Element {}
    func removeAll(where test: (Element) -> Bool) {}
    func popFirst() -> Element {}
    func popLast() -> Element {}
    func sort(by order: (Element, Element) -> Bool = { true }) {}
}

class BidirectionalCollection<Element>: Collection<Element> {}
class RandomAccessCollection<Element>: BidirectionalCollection<Element> {}
class ArraySlice<Element>: RandomAccessCollection<Element> {}

class Array<Element>: RandomAccessCollection<Element> {
    init(_ items: Sequence<Element>) {}
}

class Set<Element>: Collection<Element> {
    init(_ items: Sequence<Element>) {}
}

class DictionaryEntry<Key, Value> {
    var key: Key
    var value: Value
}

class Dictionary<Key, Value>: Sequence<DictionaryEntry<Key, Value>> {
    var keys: [Key]
    var values: [Value]
    subscript(key: Key) -> Value {}
    func removeValue(forKey key: Key) -> Value {}
    func mapValues<Result>(_ how: (Value) -> Result) -> [Key: Result] {}
    func compactMapValues<Result>(_ how: (Value) -> Result) -> [Key: Result] {}
}

class StringProtocol: BidirectionalCollection<Character> {
    // These are more often called on an optional string, which is not told apart, so nothing is said of their types.
    func map<Unknown>(_ how: (Unknown) -> Any) {}
    func flatMap<Unknown>(_ how: (Unknown) -> Any) {}
    func lowercased() -> String {}
    func uppercased() -> String {}
    func hasPrefix(_ start: String) -> Bool {}
    func hasSuffix(_ end: String) -> Bool {}
    func split(separator: Character) -> [Substring] {}
    func components(separatedBy separator: Any) -> [String] {}
    func trimmingCharacters(in set: Any) -> String {}
    func replacingOccurrences(of old: String, with new: String) -> String {}
}

class String: StringProtocol {}
class Substring: StringProtocol {}
