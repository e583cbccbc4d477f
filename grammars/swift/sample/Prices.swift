protocol Priced {} // is interface Priced

extension Priced {
    func rounded(_ amount: Int) -> Int { amount / 100 } // is method Priced.rounded
}

enum Tax { // is enum Tax
    static func rate() -> Int { 20 } // is method Tax.rate
}
