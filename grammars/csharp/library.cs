// An outline of the commonest types in .NET's library. It is read for types alone, and never compiled.
// A type lists all of its supertypes, and only the members whose results or callbacks are worth following.

// These stand for every array and every pointer.
class _Array<T> : IList<T>, IReadOnlyList<T>, IList, ICloneable { int Length { get; } T this[int at] { get; } }
struct _Pointer<T> { T this[int at] { get; } }

// Text and numbers

interface IDisposable { void Dispose(); }
interface IAsyncDisposable {}
interface ICloneable {}
interface IConvertible {}
interface IFormattable {}
interface IFormatProvider {}
interface IComparable {}
interface IComparable<T> {}
interface IEquatable<T> {}
class Object { string ToString(); Type GetType(); int GetHashCode(); bool Equals(object other); }
struct Boolean { string ToString(params object[] how); }
struct Char { string ToString(params object[] how); static char ToLowerInvariant(char of); static char ToUpperInvariant(char of); }
struct Byte { string ToString(params object[] how); }
struct Int16 { string ToString(params object[] how); }
struct Int32 { const int MaxValue = 0, MinValue = 0; string ToString(params object[] how); static int Parse(params object[] text); }
struct UInt32 { string ToString(params object[] how); }
struct Int64 { const long MaxValue = 0; string ToString(params object[] how); static long Parse(params object[] text); }
struct UInt64 { string ToString(params object[] how); }
struct Single { string ToString(params object[] how); }
struct Double { string ToString(params object[] how); static double Parse(params object[] text); }
struct Decimal { string ToString(params object[] how); }
class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible, ICloneable {
    static string Empty; int Length { get; } char this[int at] { get; }
    static string Format(params object[] all); static string Join(params object[] all); static string Concat(params object[] all);
    string Substring(params int[] range); string Remove(params int[] range); string Insert(int at, string text);
    string Trim(params object[] of); string TrimStart(params object[] of); string TrimEnd(params object[] of);
    string ToLower(params object[] how); string ToUpper(params object[] how); string ToLowerInvariant(); string ToUpperInvariant();
    string Replace(params object[] how); string PadLeft(params object[] how); string PadRight(params object[] how);
    string[] Split(params object[] how); char[] ToCharArray(); string ToString();
    int IndexOf(params object[] sought); int LastIndexOf(params object[] sought); bool Contains(params object[] sought);
    bool StartsWith(params object[] start); bool EndsWith(params object[] end); bool Equals(params object[] other);
}
class StringBuilder {
    int Length { get; } char this[int at] { get; } string ToString(params int[] range);
    StringBuilder Append(params object[] all); StringBuilder AppendLine(params object[] all);
    StringBuilder AppendFormat(params object[] all); StringBuilder Insert(params object[] all);
}
struct Span<T> {
    int Length { get; } T this[int at] { get; } IEnumerator<T> GetEnumerator(); Span<T> Slice(params int[] range);
    T[] ToArray(); string ToString(); static implicit operator Span<T>(T[] items) {}
    static implicit operator ReadOnlySpan<T>(Span<T> items) {}
}
struct ReadOnlySpan<T> {
    int Length { get; } T this[int at] { get; } IEnumerator<T> GetEnumerator(); ReadOnlySpan<T> Slice(params int[] range);
    T[] ToArray(); string ToString(); static implicit operator ReadOnlySpan<T>(T[] items) {}
    static implicit operator ReadOnlySpan<char>(string text) {}
}
struct Memory<T> { int Length { get; } Span<T> Span { get; } Memory<T> Slice(params int[] range); }
struct ReadOnlyMemory<T> { int Length { get; } ReadOnlySpan<T> Span { get; } ReadOnlyMemory<T> Slice(params int[] range); }
static class MemoryExtensions {
    static ReadOnlySpan<char> AsSpan(this string text, params int[] range);
    static Span<T> AsSpan<T>(this T[] items, params int[] range);
    static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> text); static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> text);
    static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> text);
}
static class Math { static T Min<T>(T a, T b); static T Max<T>(T a, T b); static T Abs<T>(T a); static T Clamp<T>(T a, T low, T high); }
static class Environment { static string NewLine; }
class CultureInfo : IFormatProvider, ICloneable { static CultureInfo InvariantCulture, CurrentCulture, CurrentUICulture; string Name; }
struct DateTime : IComparable, IFormattable, IConvertible { static DateTime Now, UtcNow; string ToString(params object[] how); }
struct DateTimeOffset : IComparable, IFormattable {
    static DateTimeOffset Now, UtcNow; static implicit operator DateTimeOffset(DateTime time) {}
}
struct TimeSpan : IComparable, IFormattable {
    static TimeSpan Zero; static TimeSpan FromSeconds(double count); static TimeSpan FromMilliseconds(double count);
}
struct Guid : IComparable, IFormattable { static Guid Empty; static Guid NewGuid(); string ToString(params object[] how); }
struct CancellationToken { static CancellationToken None; }

// Errors, reflection and files

class Exception { string Message { get; } Exception InnerException { get; } }
class ArgumentException : Exception {}
class ArgumentNullException : ArgumentException {}
class InvalidOperationException : Exception {}
class NotSupportedException : Exception {}
class Attribute {}
class EventArgs {}
class MemberInfo : ICustomAttributeProvider { string Name { get; } Type DeclaringType { get; } }
interface ICustomAttributeProvider {}
class Type : MemberInfo {
    string FullName { get; } Type BaseType { get; } Type[] GetGenericArguments(); Type[] GetInterfaces();
    Type GetGenericTypeDefinition(); Type GetElementType(); Type MakeGenericType(params Type[] arguments);
    PropertyInfo[] GetProperties(params object[] how); FieldInfo[] GetFields(params object[] how);
    MethodInfo[] GetMethods(params object[] how);
}
class PropertyInfo : MemberInfo { Type PropertyType { get; } }
class FieldInfo : MemberInfo { Type FieldType { get; } }
class MethodInfo : MemberInfo { Type ReturnType { get; } }
class Uri {}
class Regex {}
class Stream : IDisposable, IAsyncDisposable {}
class MemoryStream : Stream {}
class TextReader : IDisposable { string ReadLine(); string ReadToEnd(); }
class StringReader : TextReader {}
class StreamReader : TextReader {}
class TextWriter : IDisposable, IAsyncDisposable { string ToString(); }
class StringWriter : TextWriter {}
class StreamWriter : TextWriter {}

// Functions and wrappers

delegate void Action();
delegate void Action<A>(A first);
delegate void Action<A, B>(A first, B second);
delegate void Action<A, B, C>(A first, B second, C third);
delegate void Action<A, B, C, D>(A first, B second, C third, D fourth);
delegate R Func<R>();
delegate R Func<A, R>(A first);
delegate R Func<A, B, R>(A first, B second);
delegate R Func<A, B, C, R>(A first, B second, C third);
delegate R Func<A, B, C, D, R>(A first, B second, C third, D fourth);
delegate bool Predicate<T>(T value);
delegate int Comparison<T>(T first, T second);
delegate void EventHandler(object sender, EventArgs details);
delegate void EventHandler<T>(object sender, T details);
struct Nullable<T> { T Value { get; } T GetValueOrDefault(); static implicit operator Nullable<T>(T value) {} }
class LambdaExpression {}
class Expression<F> : LambdaExpression { F Compile(); static implicit operator Expression<F>(F function) {} }
class Lazy<T> { T Value { get; } }
class ThreadLocal<T> : IDisposable { T Value { get; } }
class AsyncLocal<T> { T Value { get; } }
class WeakReference<T> { bool TryGetTarget(out T target); }
// `await` is read as the member `Result`.
class Task : IDisposable {
    static Task CompletedTask; Task ConfigureAwait(bool how); static Task<T> FromResult<T>(T result);
    static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks);
}
class Task<T> : Task { T Result { get; } Task<T> ConfigureAwait(bool how); Task<T> GetAwaiter(); T GetResult(); }
struct ValueTask {}
struct ValueTask<T> { T Result { get; } Task<T> ConfigureAwait(bool how); Task<T> AsTask(); Task<T> GetAwaiter(); T GetResult(); }
class TaskCompletionSource<T> { Task<T> Task { get; } }

// Collections

interface IEnumerator {}
interface IEnumerator<T> : IEnumerator, IDisposable { T Current { get; } }
interface IEnumerable {}
interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
interface IAsyncEnumerable<T> { IEnumerator<T> GetEnumerator(); }
interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IQueryable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
interface IComparer<T> {}
interface IEqualityComparer<T> {}
interface ICollection : IEnumerable { int Count { get; } }
interface IList : ICollection {}
interface IDictionary : ICollection {}
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int at] { get; } }
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Contains(T item); bool Remove(T item); void Clear(); }
interface IList<T> : ICollection<T> { T this[int at] { get; } int IndexOf(T item); void Insert(int at, T item); }
interface ISet<T> : ICollection<T> {}
class List<T> : IList<T>, IReadOnlyList<T>, IList {
    void AddRange(IEnumerable<T> items); T[] ToArray(); List<T> GetRange(int from, int count); IReadOnlyList<T> AsReadOnly();
    void ForEach(Action<T> action); void Sort(Comparison<T> order); void Reverse(); bool Exists(Predicate<T> test);
    T Find(Predicate<T> test); T FindLast(Predicate<T> test); List<T> FindAll(Predicate<T> test);
    int FindIndex(Predicate<T> test); int RemoveAll(Predicate<T> test); bool TrueForAll(Predicate<T> test);
}
class Collection<T> : IList<T>, IReadOnlyList<T>, IList {}
class ObservableCollection<T> : Collection<T> {}
class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T>, IList {}
class ImmutableList<T> : IList<T>, IReadOnlyList<T>, IList {}
struct ImmutableArray<T> : IList<T>, IReadOnlyList<T>, IList { int Length { get; } }
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class SortedSet<T> : ISet<T>, IReadOnlyCollection<T>, ICollection { T Min { get; } T Max { get; } }
class LinkedListNode<T> { T Value { get; } LinkedListNode<T> Next { get; } LinkedListNode<T> Previous { get; } }
class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>, ICollection { LinkedListNode<T> First { get; } LinkedListNode<T> Last { get; } }
class Stack<T> : IReadOnlyCollection<T>, ICollection {
    T Pop(); T Peek(); bool TryPop(out T item); bool TryPeek(out T item); void Push(T item); T[] ToArray();
}
class Queue<T> : IReadOnlyCollection<T>, ICollection {
    T Dequeue(); T Peek(); bool TryDequeue(out T item); bool TryPeek(out T item); void Enqueue(T item); T[] ToArray();
}
class ConcurrentQueue<T> : IReadOnlyCollection<T>, ICollection { bool TryDequeue(out T item); bool TryPeek(out T item); }
class ConcurrentBag<T> : IReadOnlyCollection<T>, ICollection { bool TryTake(out T item); }

// `var (key, value)` is read as the members `Item1` and `Item2`.
struct KeyValuePair<K, V> { K Key, Item1; V Value, Item2; }
class Tuple<A, B> { A Item1; B Item2; }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; }
    bool TryGetValue(K key, out V value); V GetValueOrDefault(params object[] key);
}
interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> {
    V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; }
    bool TryGetValue(K key, out V value); void Add(K key, V value); bool Remove(K key, out V value);
}
class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary { bool TryAdd(K key, V value); }
class SortedDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class SortedList<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class FrozenDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class ImmutableDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {}
class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V>, IDictionary {
    V GetOrAdd(K key, Func<K, V> make); V GetOrAdd(K key, V value); bool TryAdd(K key, V value); bool TryRemove(K key, out V value);
}
static class Array { static T[] Empty<T>(); static void ForEach<T>(T[] items, Action<T> action); }
static class Activator { static T CreateInstance<T>(); }

static class Enumerable {
    static IEnumerable<T> Empty<T>();
    static IEnumerable<T> Where<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, R> how);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, int, R> how);
    static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> items, Func<T, IEnumerable<R>> how);
    static IEnumerable<R> OfType<R>(this IEnumerable items);
    static IEnumerable<R> Cast<R>(this IEnumerable items);
    static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IOrderedEnumerable<T> OrderBy<T, K>(this IEnumerable<T> items, Func<T, K> key, object how = null);
    static IOrderedEnumerable<T> OrderByDescending<T, K>(this IEnumerable<T> items, Func<T, K> key, object how = null);
    static IOrderedEnumerable<T> ThenBy<T, K>(this IOrderedEnumerable<T> items, Func<T, K> key, object how = null);
    static IOrderedEnumerable<T> ThenByDescending<T, K>(this IOrderedEnumerable<T> items, Func<T, K> key, object how = null);
    static IEnumerable<T> Concat<T>(this IEnumerable<T> items, IEnumerable<T> others);
    static IEnumerable<T> Union<T>(this IEnumerable<T> items, IEnumerable<T> others);
    static IEnumerable<T> Except<T>(this IEnumerable<T> items, IEnumerable<T> others);
    static IEnumerable<T> Append<T>(this IEnumerable<T> items, T item);
    static IEnumerable<T> Distinct<T>(this IEnumerable<T> items, object how = null);
    static IEnumerable<T> Reverse<T>(this IEnumerable<T> items);
    static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> items);
    static IEnumerable<T> Skip<T>(this IEnumerable<T> items, int count);
    static IEnumerable<T> Take<T>(this IEnumerable<T> items, int count);
    static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static T First<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T FirstOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Last<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T LastOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Single<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T SingleOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T ElementAt<T>(this IEnumerable<T> items, int at);
    static T MinBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static T MaxBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static T Min<T>(this IEnumerable<T> items);
    static T Max<T>(this IEnumerable<T> items);
    static R Min<T, R>(this IEnumerable<T> items, Func<T, R> how);
    static R Max<T, R>(this IEnumerable<T> items, Func<T, R> how);
    static R Sum<T, R>(this IEnumerable<T> items, Func<T, R> how);
    static R Aggregate<T, R>(this IEnumerable<T> items, R start, Func<R, T, R> how);
    static bool Any<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static bool All<T>(this IEnumerable<T> items, Func<T, bool> test);
    static int Count<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static bool Contains<T>(this IEnumerable<T> items, T item);
    static List<T> ToList<T>(this IEnumerable<T> items);
    static T[] ToArray<T>(this IEnumerable<T> items);
    static HashSet<T> ToHashSet<T>(this IEnumerable<T> items);
    static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> items, Func<T, K> key, Func<T, V> value);
    static ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> items, Func<T, K> key);
}
