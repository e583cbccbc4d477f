// An outline of the commonest types in Java's library. It is read for types alone, and never compiled.
// A type lists all of its supertypes, and only the members whose results or callbacks are worth following.

// Stands for every array.
class $Array<T> implements Serializable, Cloneable {
    int length;
    T $item();
    Iterator<T> iterator();
    T[] clone();
}

// Text and numbers

interface Serializable {}
interface Cloneable {}
interface RandomAccess {}
interface AutoCloseable { void close(); }
interface Closeable extends AutoCloseable {}
interface Flushable { void flush(); }
interface Appendable {}
interface Comparable<T> { int compareTo(T other); }
class Object { String toString(); int hashCode(); boolean equals(Object other); Class<?> getClass(); }
interface CharSequence { int length(); char charAt(int at); CharSequence subSequence(int from, int to); String toString(); }
class String implements CharSequence, Comparable<String>, Serializable {
    static String valueOf(Object value); static String valueOf(char[] text, int from, int count);
    static String format(Object... all); static String join(Object... all);
    String substring(int... range); String trim(); String strip(); String intern(); String repeat(int times);
    String toLowerCase(Object... locale); String toUpperCase(Object... locale); String concat(String other);
    String replace(Object old, Object with); String replaceAll(String old, String with); String formatted(Object... all);
    String replaceFirst(String old, String with); String[] split(Object... how); Stream<String> lines();
    char[] toCharArray(); byte[] getBytes(Object... charset); int codePointAt(int at);
    int indexOf(Object... sought); int lastIndexOf(Object... sought);
    boolean isEmpty(); boolean contains(CharSequence part); boolean startsWith(Object... start);
    boolean endsWith(String end); boolean equalsIgnoreCase(String other); boolean matches(String pattern);
}
class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
    StringBuilder append(Object... all); StringBuilder insert(Object... all); String substring(int... range);
}
class Number implements Serializable {
    int intValue(); long longValue(); float floatValue(); double doubleValue(); short shortValue(); byte byteValue();
}
class Integer extends Number implements Comparable<Integer> {
    static int MAX_VALUE; static int MIN_VALUE; static int parseInt(Object... text); static Integer valueOf(Object... of);
    static String toString(int... of); static String toHexString(int of); static int compare(int a, int b);
}
class Long extends Number implements Comparable<Long> {
    static long MAX_VALUE; static long MIN_VALUE; static long parseLong(Object... text); static Long valueOf(Object... of);
    static String toString(long... of);
}
class Double extends Number implements Comparable<Double> {
    static double parseDouble(String text); static Double valueOf(Object of); static String toString(double... of);
}
class Float extends Number implements Comparable<Float> { static float parseFloat(String text); static Float valueOf(Object of); }
class Short extends Number implements Comparable<Short> {}
class Byte extends Number implements Comparable<Byte> {}
class Boolean implements Comparable<Boolean>, Serializable {
    static Boolean TRUE; static Boolean FALSE; boolean booleanValue();
    static boolean parseBoolean(String text); static Boolean valueOf(Object of);
}
class Character implements Comparable<Character>, Serializable { char charValue(); }
class BigInteger extends Number implements Comparable<BigInteger> {}
class BigDecimal extends Number implements Comparable<BigDecimal> {}
class Math { static <T> T min(T a, T b); static <T> T max(T a, T b); static <T> T abs(T a); }
class System { static long nanoTime(); static long currentTimeMillis(); static String getProperty(String... name); }
class Objects {
    static <T> T requireNonNull(T value, Object... message); static <T> T requireNonNullElse(T value, T other);
    static String toString(Object... of);
}

// Errors, reflection, time and files

class Throwable implements Serializable { String getMessage(); Throwable getCause(); }
class Error extends Throwable {}
class AssertionError extends Error {}
class Exception extends Throwable {}
class IOException extends Exception {}
class InterruptedException extends Exception {}
class ExecutionException extends Exception {}
class TimeoutException extends Exception {}
class RuntimeException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class NumberFormatException extends IllegalArgumentException {}
class IllegalStateException extends RuntimeException {}
class UnsupportedOperationException extends RuntimeException {}
class NullPointerException extends RuntimeException {}
interface Type {}
interface AnnotatedElement { <A> A getAnnotation(Class<A> of); }
interface ParameterizedType extends Type { Type getRawType(); Type getOwnerType(); Type[] getActualTypeArguments(); }
class Class<T> implements Type, AnnotatedElement, GenericDeclaration, Serializable {
    String getName(); String getSimpleName(); String getCanonicalName(); T cast(Object value); T[] getEnumConstants();
    Class<?> getSuperclass(); Class<?> getComponentType(); Type getGenericSuperclass();
}
interface GenericDeclaration {}
class Field implements AnnotatedElement, Member { String getName(); Class<?> getType(); Type getGenericType(); }
class Method implements AnnotatedElement, Member { String getName(); Class<?> getReturnType(); Type getGenericReturnType(); }
class Duration implements Comparable<Duration>, Serializable, TemporalAmount {
    static Duration ZERO; long toNanos(); long toMillis();
    static Duration ofNanos(long count); static Duration ofMillis(long count); static Duration ofSeconds(long count);
}
class File implements Comparable<File>, Serializable { Path toPath(); String getName(); String getPath(); String getAbsolutePath(); }
interface Path extends Comparable<Path>, Iterable<Path> { File toFile(); Path resolve(Object other); Path getParent(); }
class URL implements Serializable { String toExternalForm(); }
class Charset implements Comparable<Charset> { String name(); static Charset forName(String name); }
class Pattern implements Serializable { static Pattern compile(Object... pattern); Matcher matcher(CharSequence text); }
class Matcher { String group(Object... which); }
class InputStream implements Closeable {}
class OutputStream implements Closeable, Flushable {}
class Reader implements Closeable, Readable {}
class StringReader extends Reader {}
class InputStreamReader extends Reader {}
class BufferedReader extends Reader { String readLine(); }
class Writer implements Appendable, Closeable, Flushable {}
class StringWriter extends Writer {}

// Functions

interface Runnable { void run(); }
interface Callable<R> { R call(); }
interface Supplier<R> { R get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface Comparator<T> { int compare(T first, T second); }

// Collections

interface Iterator<T> { T next(); default boolean hasNext(); }
interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Enumeration<T> { T nextElement(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action); }
interface Collection<T> extends Iterable<T> {
    int size(); boolean isEmpty(); boolean contains(Object value); boolean removeIf(Predicate<T> test);
    Stream<T> stream(); Stream<T> parallelStream(); Object[] toArray(); <A> A[] toArray(A[] into);
}
interface List<T> extends Collection<T> {
    static <E> List<E> of(E... items); static <E> List<E> copyOf(Collection<E> items);
    T get(int at); T set(int at, T item); T remove(int at); boolean remove(Object item); T getFirst(); T getLast();
    T removeFirst(); T removeLast(); int indexOf(Object item); List<T> subList(int from, int to); List<T> reversed();
    ListIterator<T> listIterator(int... from); void sort(Comparator<T> order); void replaceAll(UnaryOperator<T> with);
}
interface Set<T> extends Collection<T> { static <E> Set<E> of(E... items); static <E> Set<E> copyOf(Collection<E> items); }
interface SortedSet<T> extends Set<T> { T first(); T last(); Comparator<T> comparator(); }
interface NavigableSet<T> extends SortedSet<T> { T floor(T item); T ceiling(T item); T pollFirst(); T pollLast(); }
interface Queue<T> extends Collection<T> { T peek(); T poll(); T element(); T remove(); }
interface BlockingQueue<T> extends Queue<T> { T take(); T poll(long time, Object unit); }
interface Deque<T> extends Queue<T> {
    T pop(); T getFirst(); T getLast(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast(); T removeFirst();
    T removeLast(); Iterator<T> descendingIterator();
}
class AbstractCollection<T> implements Collection<T> {}
class AbstractList<T> extends AbstractCollection<T> implements List<T> {}
class AbstractSet<T> extends AbstractCollection<T> implements Set<T> {}
class ArrayList<T> extends AbstractList<T> implements RandomAccess, Cloneable, Serializable {
    ArrayList(Collection<T> items) {}
}
class CopyOnWriteArrayList<T> implements List<T>, RandomAccess, Cloneable, Serializable {}
class Vector<T> extends AbstractList<T> implements RandomAccess, Cloneable, Serializable { T elementAt(int at); }
class Stack<T> extends Vector<T> { T pop(); T peek(); }
class LinkedList<T> extends AbstractList<T> implements Deque<T>, Cloneable, Serializable {}
class ArrayDeque<T> extends AbstractCollection<T> implements Deque<T>, Cloneable, Serializable {}
class PriorityQueue<T> extends AbstractCollection<T> implements Queue<T>, Serializable {}
class ConcurrentLinkedQueue<T> extends AbstractCollection<T> implements Queue<T>, Serializable {}
class LinkedBlockingQueue<T> extends AbstractCollection<T> implements BlockingQueue<T>, Serializable {}
class HashSet<T> extends AbstractSet<T> implements Cloneable, Serializable { HashSet(Collection<T> items) {} }
class LinkedHashSet<T> extends HashSet<T> {}
class CopyOnWriteArraySet<T> extends AbstractSet<T> implements Serializable {}
class EnumSet<T> extends AbstractSet<T> implements Cloneable, Serializable {}
class TreeSet<T> extends AbstractSet<T> implements NavigableSet<T>, Cloneable, Serializable {}

interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); }
    int size(); boolean isEmpty(); boolean containsKey(Object key);
    V get(Object key); V getOrDefault(Object key, V other); V put(K key, V value); V putIfAbsent(K key, V value);
    V remove(Object key); V replace(K key, V value); V merge(K key, V value, BiFunction<V, V, V> how);
    V computeIfAbsent(K key, Function<K, V> how); V computeIfPresent(K key, BiFunction<K, V, V> how);
    V compute(K key, BiFunction<K, V, V> how); void forEach(BiConsumer<K, V> action);
    Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
    Iterator<Entry<K, V>> iterator(); // For Kotlin, which loops over a map.
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); Comparator<K> comparator(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K key); Entry<K, V> ceilingEntry(K key);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {}

class Arrays {
    static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <T> T[] copyOf(T[] items, int size);
    static <T> void sort(T[] items, Comparator<T> order); static String toString(Object items);
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap();
    static <T> List<T> singletonList(T item); static <T> Set<T> singleton(T item);
    static <K, V> Map<K, V> singletonMap(K key, V value); static <T> List<T> unmodifiableList(List<T> items);
    static <T> Set<T> unmodifiableSet(Set<T> items); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> items);
    static <T> Collection<T> unmodifiableCollection(Collection<T> items); static <T> void sort(List<T> items, Comparator<T> order);
}

// Streams and wrappers

interface Stream<T> extends AutoCloseable {
    static <E> Stream<E> of(E... items); static <E> Stream<E> concat(Stream<E> first, Stream<E> second);
    Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
    Stream<T> peek(Consumer<T> action); Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> distinct();
    Stream<T> limit(long count); Stream<T> skip(long count); Stream<T> parallel();
    <R> Stream<R> map(Function<T, R> how); <R> Stream<R> flatMap(Function<T, Stream<R>> how);
    IntStream mapToInt(ToIntFunction<T> how); LongStream mapToLong(ToLongFunction<T> how);
    DoubleStream mapToDouble(ToDoubleFunction<T> how); void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action);
    boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
    Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
    Optional<T> reduce(BinaryOperator<T> how); T reduce(T start, BinaryOperator<T> how);
    List<T> toList(); Iterator<T> iterator(); long count();
}
class Optional<T> {
    static <E> Optional<E> of(E value); static <E> Optional<E> ofNullable(E value); static <E> Optional<E> empty();
    T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(Object... error); boolean isPresent();
    Optional<T> filter(Predicate<T> test); Optional<T> or(Object other); Stream<T> stream();
    <R> Optional<R> map(Function<T, R> how); <R> Optional<R> flatMap(Function<T, Optional<R>> how);
    void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
}
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}
class ThreadLocal<T> { T get(); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
class AtomicReference<T> implements Serializable {
    T get(); T getAndSet(T value); T updateAndGet(UnaryOperator<T> how); T getAndUpdate(UnaryOperator<T> how);
}
class AtomicReferenceArray<T> implements Serializable { T get(int at); }
interface Future<T> { T get(Object... timeout); }
interface CompletionStage<T> {
    <R> CompletableFuture<R> thenApply(Function<T, R> how); <R> CompletableFuture<R> handle(BiFunction<T, Throwable, R> how);
    <R> CompletableFuture<R> thenCompose(Function<T, CompletionStage<R>> how); CompletableFuture<Void> thenAccept(Consumer<T> action);
    CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action); CompletableFuture<T> exceptionally(Function<Throwable, T> how);
    CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    static <R> CompletableFuture<R> completedFuture(R value); static <R> CompletableFuture<R> supplyAsync(Supplier<R> how, Object... on);
    T join(); T getNow(T other);
}
