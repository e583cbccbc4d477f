// An outline of the commonest parts of Kotlin's library. It is read for types alone, and never compiled.
// It builds on the outline of Java's, so that the two languages agree on what a list or a number is.

typealias Any = Object
typealias Int = Integer
typealias Char = Character
typealias MutableIterable<T> = Iterable<T>
typealias MutableIterator<T> = Iterator<T>
typealias MutableCollection<T> = Collection<T>
typealias MutableList<T> = List<T>
typealias MutableSet<T> = Set<T>
typealias MutableMap<K, V> = Map<K, V>
typealias BooleanArray = Array<Boolean>
typealias ByteArray = Array<Byte>
typealias CharArray = Array<Char>
typealias IntArray = Array<Int>
typealias LongArray = Array<Long>
typealias FloatArray = Array<Float>
typealias DoubleArray = Array<Double>
typealias IntRange = ClosedRange<Int>
typealias LongRange = ClosedRange<Long>
typealias CharRange = ClosedRange<Char>

class Unit
class SequenceScope<T>
class Regex
class KClass<T>(val java: Class<T>, val simpleName: String, val qualifiedName: String)
class Pair<A, B>(val first: A, val second: B, val component1: A, val component2: B)
class Triple<A, B, C>(val first: A, val second: B, val third: C, val component1: A, val component2: B, val component3: C)
class IndexedValue<T>(val index: Int, val value: T, val component1: Int, val component2: T)
class ClosedRange<T>(val first: T, val last: T) : Iterable<T>

// These two are not what they are said to derive from, but they have the same extensions.
class Array<T> : List<T>
interface Sequence<T> : Iterable<T>

class String : CharSequence, Comparable<String> {
    operator fun get(at: Int): Char
    operator fun plus(other: Any): String
}

interface Lazy<T> {
    fun getValue(): T
}

class Result<T> {
    fun getOrNull(): T
    fun getOrThrow(): T
    fun getOrDefault(other: T): T
    fun getOrElse(how: (Throwable) -> T): T
    fun onSuccess(action: (T) -> Unit): Result<T>
    fun onFailure(action: (Throwable) -> Unit): Result<T>
    fun <R> map(how: (T) -> R): Result<R>
}

// Scope functions

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <T> T.ifEmpty(other: () -> T): T
fun <A, B> A.to(other: B): Pair<A, B>
fun Any.toString(): String
fun <R> run(block: () -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> synchronized(lock: Any, block: () -> R): R
fun repeat(times: Int, action: (Int) -> Unit)
fun <T> lazy(make: () -> T): Lazy<T>
fun <T> lazy(mode: Any, make: () -> T): Lazy<T>
fun require(condition: Boolean, message: () -> Any = {})
fun check(condition: Boolean, message: () -> Any = {})
fun <T> requireNotNull(value: T, message: () -> Any = {}): T
fun <T> checkNotNull(value: T, message: () -> Any = {}): T

// Making collections

fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> hashSetOf(vararg items: T): Set<T>
fun <T> linkedSetOf(vararg items: T): Set<T>
fun <T> sortedSetOf(vararg items: T): Set<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <T> emptyList(): List<T>
fun <T> emptySet(): Set<T>
fun <T> emptyArray(): Array<T>
fun <K, V> emptyMap(): Map<K, V>
fun <T> generateSequence(first: T, next: (T) -> T): Sequence<T>
fun <T> sequence(fill: SequenceScope<T>.() -> Unit): Sequence<T>
fun <T> enumValues(): Array<T>
fun <T> buildList(fill: List<T>.() -> Unit): List<T>
fun <T> buildSet(fill: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(fill: Map<K, V>.() -> Unit): Map<K, V>
fun buildString(fill: StringBuilder.() -> Unit): String

// Using collections

fun <T> Iterable<T>.first(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.last(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.single(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.find(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.findLast(test: (T) -> Boolean = { true }): T
fun <T> Iterable<T>.elementAt(at: Int): T
fun <T> Iterable<T>.getOrNull(at: Int): T
fun <T> Iterable<T>.removeAt(at: Int): T
fun <T> Iterable<T>.random(): T
fun <T> Iterable<T>.removeFirstOrNull(): T
fun <T> Iterable<T>.removeLastOrNull(): T
fun <T> Iterable<T>.minOrNull(): T
fun <T> Iterable<T>.maxOrNull(): T
fun <T, R> Iterable<T>.minBy(how: (T) -> R): T
fun <T, R> Iterable<T>.maxBy(how: (T) -> R): T
fun <T, R> Iterable<T>.minByOrNull(how: (T) -> R): T
fun <T, R> Iterable<T>.maxByOrNull(how: (T) -> R): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = { true }): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean = { true }): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = { true }): Boolean
fun <T> Iterable<T>.count(test: (T) -> Boolean = { true }): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean = { true }): Int
fun <T> Iterable<T>.indexOfLast(test: (T) -> Boolean = { true }): Int
fun <T> Iterable<T>.filter(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNot(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.takeWhile(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.dropWhile(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.take(count: Int): List<T>
fun <T> Iterable<T>.takeLast(count: Int): List<T>
fun <T> Iterable<T>.drop(count: Int): List<T>
fun <T> Iterable<T>.dropLast(count: Int): List<T>
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.toMutableList(): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.reversed(): List<T>
fun <T> Iterable<T>.asReversed(): List<T>
fun <T> Iterable<T>.shuffled(): List<T>
fun <T> List<T>.orEmpty(): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toSortedSet(): Set<T>
fun <T, R> Iterable<T>.sortedBy(how: (T) -> R): List<T>
fun <T, R> Iterable<T>.sortedByDescending(how: (T) -> R): List<T>
fun <T, R> Iterable<T>.distinctBy(how: (T) -> R): List<T>
fun <T, R> Iterable<T>.map(how: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(how: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(how: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexedNotNull(how: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.firstNotNullOf(how: (T) -> R): R
fun <T, R> Iterable<T>.firstNotNullOfOrNull(how: (T) -> R): R
fun <T, R> Iterable<T>.sumOf(how: (T) -> R): R
fun <T, R> Iterable<T>.minOf(how: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(how: (T) -> R): R
fun <T> Iterable<T>.forEach(action: (T) -> Unit)
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.onEach(action: (T) -> Unit): List<T>
fun <T> Iterable<T>.filterIndexed(test: (Int, T) -> Boolean): List<T>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T, R> Iterable<T>.flatMap(how: (T) -> Iterable<R>): List<R>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <T, R> Iterable<T>.fold(start: R, how: (R, T) -> R): R
fun <T> Iterable<T>.reduce(how: (T, T) -> T): T
fun <T> Iterable<T>.sortedWith(order: Comparator<T>): List<T>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.chunked(size: Int): List<List<T>>
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T> List<T>.plus(more: Any): List<T>
fun <T> Set<T>.plus(more: Any): Set<T>
fun <T> Iterable<T>.withIndex(): Iterable<IndexedValue<T>>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T> Iterable<T>.asIterable(): Iterable<T>
fun <T> Array<T>.asList(): List<T>
fun <T> Collection<T>.toTypedArray(): Array<T>
fun <T> Collection<T>.isNotEmpty(): Boolean
fun <T> Collection<T>.add(item: T): Boolean
fun <T> Collection<T>.addAll(items: Iterable<T>): Boolean
fun <T> Collection<T>.removeAll(test: (T) -> Boolean): Boolean
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(how: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterable<T>.joinToString(
    separator: CharSequence = "", prefix: CharSequence = "", postfix: CharSequence = "", limit: Int = 0,
    truncated: CharSequence = "", transform: (T) -> CharSequence = { "" },
): String

fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.toSortedMap(): Map<K, V>
fun <K, V> Map<K, V>.orEmpty(): Map<K, V>
fun <K, V> Map<K, V>.filter(test: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterNot(test: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.any(test: (Map.Entry<K, V>) -> Boolean): Boolean
fun <K, V> Map<K, V>.all(test: (Map.Entry<K, V>) -> Boolean): Boolean
fun <K, V> Map<K, V>.none(test: (Map.Entry<K, V>) -> Boolean): Boolean
fun <K, V, R> Map<K, V>.map(how: (Map.Entry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapNotNull(how: (Map.Entry<K, V>) -> R): List<R>
fun <K, V> Map<K, V>.getOrPut(key: K, other: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, other: () -> V): V
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.forEach(action: (Map.Entry<K, V>) -> Unit)
fun <K, V> Map<K, V>.filterKeys(test: (K) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(test: (V) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(how: (Map.Entry<K, V>) -> R): Map<R, V>
fun <K, V, R> Map<K, V>.mapValues(how: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V, R> Map<K, V>.flatMap(how: (Map.Entry<K, V>) -> Iterable<R>): List<R>

// Text and numbers

fun CharSequence.trim(vararg how: Any): String
fun CharSequence.trimStart(vararg how: Any): String
fun CharSequence.trimEnd(vararg how: Any): String
fun CharSequence.trimIndent(vararg how: Any): String
fun CharSequence.trimMargin(vararg how: Any): String
fun CharSequence.lowercase(vararg how: Any): String
fun CharSequence.uppercase(vararg how: Any): String
fun CharSequence.substring(vararg how: Any): String
fun CharSequence.substringBefore(vararg how: Any): String
fun CharSequence.substringAfter(vararg how: Any): String
fun CharSequence.substringBeforeLast(vararg how: Any): String
fun CharSequence.substringAfterLast(vararg how: Any): String
fun CharSequence.removePrefix(vararg how: Any): String
fun CharSequence.removeSuffix(vararg how: Any): String
fun CharSequence.replace(vararg how: Any): String
fun CharSequence.replaceFirstChar(vararg how: Any): String
fun CharSequence.padStart(vararg how: Any): String
fun CharSequence.padEnd(vararg how: Any): String
fun CharSequence.repeat(vararg how: Any): String
fun CharSequence.take(vararg how: Any): String
fun CharSequence.drop(vararg how: Any): String
fun CharSequence.dropLast(vararg how: Any): String
fun CharSequence.format(vararg how: Any): String
fun CharSequence.orEmpty(vararg how: Any): String
fun CharSequence.isEmpty(): Boolean
fun CharSequence.isNotEmpty(): Boolean
fun CharSequence.isBlank(): Boolean
fun CharSequence.isNotBlank(): Boolean
fun CharSequence.isNullOrEmpty(): Boolean
fun CharSequence.isNullOrBlank(): Boolean
fun CharSequence.startsWith(vararg what: Any): Boolean
fun CharSequence.endsWith(vararg what: Any): Boolean
fun CharSequence.contains(vararg what: Any): Boolean
fun CharSequence.matches(vararg what: Any): Boolean
fun CharSequence.indexOf(vararg what: Any): Int
fun CharSequence.lastIndexOf(vararg what: Any): Int
fun CharSequence.split(vararg how: Any): List<String>
fun CharSequence.lines(vararg how: Any): List<String>
fun CharSequence.any(test: (Char) -> Boolean): Boolean
fun CharSequence.all(test: (Char) -> Boolean): Boolean
fun CharSequence.none(test: (Char) -> Boolean): Boolean
fun CharSequence.toRegex(): Regex
fun StringBuilder.appendLine(vararg text: Any): StringBuilder
fun CharSequence.toInt(): Int
fun CharSequence.toLong(): Long
fun CharSequence.toFloat(): Float
fun CharSequence.toDouble(): Double
fun Number.toInt(): Int
fun Number.toLong(): Long
fun Number.toFloat(): Float
fun Number.toDouble(): Double
fun <N : Number> N.plus(other: N): N
fun <N : Number> N.minus(other: N): N
fun <N : Number> N.times(other: N): N
fun <N : Number> N.div(other: N): N
fun <N : Number> N.rem(other: N): N
fun Int.until(end: Int): ClosedRange<Int>
fun Int.downTo(end: Int): ClosedRange<Int>
