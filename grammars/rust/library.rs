// An outline of the commonest types in Rust's standard library. It is read for types alone, and never compiled.
// It leaves references out, and gives a trait its associated type as a parameter. Every adapter is an `Iterator`.
// A type's own methods are listed where their results or callbacks are worth following, or their names are common.

// Pointers, which are read as what they point to

type Box<T> = T; type Rc<T> = T; type Arc<T> = T; type Pin<T> = T; type Cow<T> = T; type ManuallyDrop<T> = T;
type Ref<T> = T; type RefMut<T> = T; type MutexGuard<T> = T; type RwLockReadGuard<T> = T; type RwLockWriteGuard<T> = T;
type LazyLock<T> = T; type LazyCell<T> = T; type Future<T> = T;
impl Box { fn new<U>(value: U) -> U {} fn pin<U>(value: U) -> U {} fn leak<U>(value: U) -> U {} }
impl Rc { fn new<U>(value: U) -> U {} fn make_mut<U>(value: U) -> U {} fn downgrade<U>(value: U) -> Weak<U> {} }
impl Arc { fn new<U>(value: U) -> U {} fn make_mut<U>(value: U) -> U {} fn downgrade<U>(value: U) -> Weak<U> {} }
impl Pin { fn new<U>(value: U) -> U {} fn new_unchecked<U>(value: U) -> U {} }
struct Weak<T>;
impl<T> Weak<T> { fn upgrade(self) -> Option<T> {} }
struct NonNull<T>;
impl<T> NonNull<T> { fn as_ref(self) -> T {} fn as_mut(self) -> T {} fn as_ptr(self) -> T {} }

fn take<T>(place: T) -> T {}
fn replace<T>(place: T, value: T) -> T {}
fn min<T>(one: T, other: T) -> T {}
fn max<T>(one: T, other: T) -> T {}
fn once<T>(item: T) -> Iterator<T> {}

trait Deref<Target> { fn deref(self) -> Target; }
trait DerefMut<Target>: Deref<Target> {}
trait AsRef<T> { fn as_ref(self) -> T; }
trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }

// Cells, locks and channels

trait Holder<T> {
    fn get_mut(self) -> T; fn into_inner(self) -> T; fn take(self) -> T; fn replace(self, value: T) -> T;
    fn set(self, value: T);
}
struct Cell<T>; struct RefCell<T>; struct UnsafeCell<T>; struct Mutex<T>; struct RwLock<T>;
impl<T> Holder<T> for Cell<T> {}
impl<T> Holder<T> for RefCell<T> {}
impl<T> Holder<T> for UnsafeCell<T> {}
impl<T> Cell<T> { fn new<U>(value: U) -> Cell<U> {} fn get(self) -> T {} }
impl<T> UnsafeCell<T> { fn get(self) -> T {} }
impl<T> RefCell<T> {
    fn new<U>(value: U) -> RefCell<U> {} fn borrow(self) -> T {} fn borrow_mut(self) -> T {}
    fn try_borrow(self) -> Result<T> {} fn try_borrow_mut(self) -> Result<T> {}
}
impl<T> Mutex<T> {
    fn new<U>(value: U) -> Mutex<U> {} fn lock(self) -> LockResult<T> {} fn try_lock(self) -> Result<T> {}
    fn get_mut(self) -> LockResult<T> {} fn into_inner(self) -> LockResult<T> {}
}
impl<T> RwLock<T> { fn new<U>(value: U) -> RwLock<U> {} fn read(self) -> LockResult<T> {} fn write(self) -> LockResult<T> {} }
// The locks of other crates give their guard at once, so this is both a result and a guard.
struct LockResult<T> {}
impl<T> LockResult<T> {
    fn deref(self) -> T {} fn unwrap(self) -> T {} fn expect(self, why: _) -> T {} fn ok(self) -> Option<T> {}
    fn unwrap_or_else(self, make: _) -> T {} fn map_err(self, make: _) -> Result<T> {}
}
struct OnceCell<T>;
type OnceLock<T> = OnceCell<T>;
impl<T> OnceCell<T> { fn get(self) -> Option<T> {} fn get_or_init(self, make: _) -> T {} }
struct Receiver<T>;
impl<T> Receiver<T> { fn recv(self) -> Option<T> {} fn try_recv(self) -> Result<T> {} fn iter(self) -> Iterator<T> {} }
impl<T> IntoIterator for Receiver<T> { type Item = T; }

// Options and results

trait Maybe<T>: IntoIterator<T> {
    fn unwrap(self) -> T; fn expect(self, why: _) -> T; fn unwrap_or(self, other: T) -> T; fn unwrap_or_default(self) -> T;
    fn unwrap_unchecked(self) -> T; fn iter(self) -> Iterator<T>; fn iter_mut(self) -> Iterator<T>;
    fn as_ref(self) -> Self; fn as_mut(self) -> Self; fn as_deref(self) -> Self; fn as_deref_mut(self) -> Self;
    fn cloned(self) -> Self; fn copied(self) -> Self; fn or(self, other: _) -> Self; fn or_else(self, make: _) -> Self;
    fn inspect(self, look: impl Fn(T)) -> Self; fn flatten(self) -> T; fn and<U>(self, other: U) -> U;
    fn and_then<U>(self, make: impl Fn(T) -> U) -> U; fn map_or<U>(self, other: U, make: impl Fn(T) -> U) -> U;
    fn map_or_else<U>(self, other: _, make: impl Fn(T) -> U) -> U;
    fn context(self, why: _) -> Result<T>; fn with_context(self, why: _) -> Result<T>;
}
enum Option<T> { Some(T), None }
impl<T> Maybe<T> for Option<T> {}
impl<T> Option<T> {
    fn map<U>(self, make: impl Fn(T) -> U) -> Option<U> {} fn filter(self, test: impl Fn(T)) -> Option<T> {}
    fn is_some_and(self, test: impl Fn(T)) -> bool {} fn is_none_or(self, test: impl Fn(T)) -> bool {}
    fn take(self) -> Option<T> {} fn take_if(self, test: impl Fn(T)) -> Option<T> {} fn replace(self, value: T) -> Option<T> {}
    fn insert(self, value: T) -> T {} fn get_or_insert(self, value: T) -> T {} fn get_or_insert_with(self, make: _) -> T {}
    fn ok_or(self, error: _) -> Result<T> {} fn ok_or_else(self, make: _) -> Result<T> {}
    fn unwrap_or_else(self, make: _) -> T {} fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {}
    fn is_some(self) -> bool {} fn is_none(self) -> bool {}
}
enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Maybe<T> for Result<T, E> {}
impl<T, E> Result<T, E> {
    fn map<U>(self, make: impl Fn(T) -> U) -> Result<U, E> {} fn map_err<F>(self, make: impl Fn(E) -> F) -> Result<T, F> {}
    fn ok(self) -> Option<T> {} fn err(self) -> Option<E> {} fn unwrap_err(self) -> E {} fn expect_err(self, why: _) -> E {}
    fn is_ok_and(self, test: impl Fn(T)) -> bool {} fn is_err_and(self, test: impl Fn(E)) -> bool {}
    fn unwrap_or_else(self, make: impl Fn(E)) -> T {} fn or_else(self, make: impl Fn(E)) -> Result<T> {}
    fn inspect_err(self, look: impl Fn(E)) -> Result<T, E> {} fn is_ok(self) -> bool {} fn is_err(self) -> bool {}
}
enum Poll<T> { Ready(T), Pending }

// Iterators. A `for` loop is read as `__items().__item()`.

trait IntoIterator<Item> { fn into_iter(self) -> Iterator<Item>; fn __items(self) -> Iterator<Item>; }
trait Iterator<Item>: IntoIterator<Item> {
    fn __item(self) -> Item; fn by_ref(self) -> Self;
    fn next(self) -> Option<Item>; fn next_back(self) -> Option<Item>; fn peek(self) -> Option<Item>;
    fn nth(self, at: _) -> Option<Item>; fn last(self) -> Option<Item>; fn min(self) -> Option<Item>; fn max(self) -> Option<Item>;
    fn find(self, test: impl Fn(Item)) -> Option<Item>; fn rfind(self, test: impl Fn(Item)) -> Option<Item>;
    fn next_if(self, test: impl Fn(Item)) -> Option<Item>; fn reduce(self, join: impl Fn(Item, Item)) -> Option<Item>;
    fn min_by(self, order: impl Fn(Item, Item)) -> Option<Item>; fn max_by(self, order: impl Fn(Item, Item)) -> Option<Item>;
    fn min_by_key(self, key: impl Fn(Item)) -> Option<Item>; fn max_by_key(self, key: impl Fn(Item)) -> Option<Item>;
    fn position(self, test: impl Fn(Item)) -> Option<usize>; fn rposition(self, test: impl Fn(Item)) -> Option<usize>;
    fn any(self, test: impl Fn(Item)) -> bool; fn all(self, test: impl Fn(Item)) -> bool; fn count(self) -> usize;
    fn for_each(self, run: impl Fn(Item)); fn try_for_each(self, run: impl Fn(Item)); fn partition(self, test: impl Fn(Item));
    fn fold<A>(self, start: A, join: impl Fn(A, Item)) -> A; fn try_fold<A>(self, start: A, join: impl Fn(A, Item)) -> Result<A>;
    fn rev(self) -> Iterator<Item>; fn cloned(self) -> Iterator<Item>; fn copied(self) -> Iterator<Item>;
    fn peekable(self) -> Iterator<Item>; fn fuse(self) -> Iterator<Item>; fn cycle(self) -> Iterator<Item>;
    fn skip(self, count: _) -> Iterator<Item>; fn take(self, count: _) -> Iterator<Item>;
    fn step_by(self, count: _) -> Iterator<Item>; fn chain(self, more: _) -> Iterator<Item>;
    fn filter(self, test: impl Fn(Item)) -> Iterator<Item>; fn inspect(self, look: impl Fn(Item)) -> Iterator<Item>;
    fn skip_while(self, test: impl Fn(Item)) -> Iterator<Item>; fn take_while(self, test: impl Fn(Item)) -> Iterator<Item>;
    fn enumerate(self) -> Iterator<(usize, Item)>; fn zip<U>(self, other: impl IntoIterator<Item = U>) -> Iterator<(Item, U)>;
    fn map<U>(self, make: impl Fn(Item) -> U) -> Iterator<U>;
    fn filter_map<U>(self, make: impl Fn(Item) -> Option<U>) -> Iterator<U>;
    fn map_while<U>(self, make: impl Fn(Item) -> Option<U>) -> Iterator<U>;
    fn find_map<U>(self, make: impl Fn(Item) -> Option<U>) -> Option<U>;
    fn flat_map<U>(self, make: impl Fn(Item) -> IntoIterator<Item = U>) -> Iterator<U>;
    fn sum<U>(self) -> U;
}
trait DoubleEndedIterator<Item>: Iterator<Item> {}
trait ExactSizeIterator<Item>: Iterator<Item> {}
type Iter<T> = Iterator<T>; type IterMut<T> = Iterator<T>; type IntoIter<T> = Iterator<T>; type Drain<T> = Iterator<T>;
type Values<K, V> = Iterator<V>; type Keys<K, V> = Iterator<K>; type Chars = Iterator<Item = char>;
struct Range<T>;
impl<T> Iterator for Range<T> { type Item = T; }

// Collections

trait Collection { fn len(self) -> usize; fn is_empty(self) -> bool; fn clear(self); }
trait Sequence<T>: Collection + IntoIterator<T> {
    fn index(self, at: _) -> T; fn get(self, at: _) -> Option<T>; fn get_mut(self, at: _) -> Option<T>;
    fn get_unchecked(self, at: _) -> T; fn iter(self) -> Iterator<T>; fn iter_mut(self) -> Iterator<T>;
    fn first(self) -> Option<T>; fn first_mut(self) -> Option<T>; fn last(self) -> Option<T>; fn last_mut(self) -> Option<T>;
    fn front(self) -> Option<T>; fn front_mut(self) -> Option<T>; fn back(self) -> Option<T>; fn back_mut(self) -> Option<T>;
    fn pop(self) -> Option<T>; fn pop_front(self) -> Option<T>; fn pop_back(self) -> Option<T>; fn peek(self) -> Option<T>;
    fn push(self, item: T); fn contains(self, item: T) -> bool; fn drain(self, range: _) -> Iterator<T>;
    fn as_slice(self) -> [T]; fn as_mut_slice(self) -> [T]; fn to_vec(self) -> Vec<T>; fn split_off(self, at: _) -> Self;
    fn into_boxed_slice(self) -> [T]; fn split_at(self, at: _) -> ([T], [T]); fn split_at_mut(self, at: _) -> ([T], [T]);
    fn split_first(self) -> Option<(T, [T])>; fn split_last(self) -> Option<(T, [T])>;
    fn chunks(self, size: _) -> Iterator<[T]>; fn chunks_exact(self, size: _) -> Iterator<[T]>;
    fn windows(self, size: _) -> Iterator<[T]>; fn retain(self, test: impl Fn(T)); fn retain_mut(self, test: impl Fn(T));
    fn sort_by(self, order: impl Fn(T, T)); fn sort_unstable_by(self, order: impl Fn(T, T)); fn dedup_by(self, same: impl Fn(T, T));
    fn sort_by_key(self, key: impl Fn(T)); fn sort_unstable_by_key(self, key: impl Fn(T)); fn dedup_by_key(self, key: impl Fn(T));
    fn binary_search_by(self, order: impl Fn(T)); fn binary_search_by_key(self, sought: _, key: impl Fn(T));
    fn partition_point(self, test: impl Fn(T)) -> usize; fn map<U>(self, make: impl Fn(T) -> U) -> [U];
}
struct slice<T>; struct Vec<T>; struct VecDeque<T>; struct HashSet<T>;
type BTreeSet<T> = HashSet<T>; type BinaryHeap<T> = VecDeque<T>; type LinkedList<T> = VecDeque<T>; type SmallVec<A> = A;
impl<T> Sequence<T> for slice<T> {}
impl<T> Sequence<T> for Vec<T> {}
impl<T> Sequence<T> for VecDeque<T> {}
impl<T> Sequence<T> for HashSet<T> {}
impl<T> Vec<T> {
    fn new() -> Vec<T> {} fn with_capacity(size: _) -> Vec<T> {} fn deref(self) -> [T] {}
    fn remove(self, at: _) -> T {} fn swap_remove(self, at: _) -> T {} fn insert(self, at: _, item: T) {}
}
struct HashMap<K, V>;
type BTreeMap<K, V> = HashMap<K, V>;
impl<K, V> Collection for HashMap<K, V> {}
impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
impl<K, V> HashMap<K, V> {
    fn new() -> HashMap<K, V> {} fn index(self, key: _) -> V {} fn entry(self, key: _) -> Entry<K, V> {}
    fn get(self, key: _) -> Option<V> {} fn get_mut(self, key: _) -> Option<V> {} fn remove(self, key: _) -> Option<V> {}
    fn insert(self, key: _, value: _) -> Option<V> {} fn contains_key(self, key: _) -> bool {}
    fn iter(self) -> Iterator<(K, V)> {} fn iter_mut(self) -> Iterator<(K, V)> {} fn drain(self) -> Iterator<(K, V)> {}
    fn range(self, range: _) -> Iterator<(K, V)> {} fn keys(self) -> Iterator<K> {} fn into_keys(self) -> Iterator<K> {}
    fn values(self) -> Iterator<V> {} fn values_mut(self) -> Iterator<V> {} fn into_values(self) -> Iterator<V> {}
    fn retain(self, test: impl Fn(K, V)) {}
}
enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
impl<K, V> Entry<K, V> {
    fn or_insert(self, value: _) -> V {} fn or_insert_with(self, make: _) -> V {} fn or_default(self) -> V {}
    fn and_modify(self, change: impl Fn(V)) -> Entry<K, V> {}
}
struct OccupiedEntry<K, V>; struct VacantEntry<K, V>;
impl<K, V> OccupiedEntry<K, V> { fn get(self) -> V {} fn get_mut(self) -> V {} fn into_mut(self) -> V {} fn remove(self) -> V {} }
impl<K, V> VacantEntry<K, V> { fn insert(self, value: _) -> V {} }

// Text and numbers

struct str; struct String; struct char; struct bool;
impl Collection for str {}
impl Collection for String {}
impl String { fn new() -> String {} fn with_capacity(size: _) -> String {} fn deref(self) -> str {} fn as_str(self) -> str {} }
impl str {
    fn parse<T>(self) -> Result<T> {} fn chars(self) -> Iterator<char> {} fn char_indices(self) -> Iterator<(usize, char)> {}
    fn as_bytes(self) -> [u8] {} fn bytes(self) -> Iterator<u8> {} fn to_owned(self) -> String {}
    fn lines(self) -> Iterator<str> {} fn split(self, at: _) -> Iterator<str> {} fn split_once(self, at: _) -> Option<(str, str)> {}
    fn trim(self) -> str {} fn trim_start(self) -> str {} fn trim_end(self) -> str {}
    fn strip_prefix(self, start: _) -> Option<str> {} fn strip_suffix(self, end: _) -> Option<str> {}
    fn to_lowercase(self) -> String {} fn to_uppercase(self) -> String {} fn replace(self, old: _, new: _) -> String {}
}
impl bool { fn then<T>(self, make: impl Fn() -> T) -> Option<T> {} fn then_some<T>(self, value: T) -> Option<T> {} }
trait Number: Arithmetic {
    fn min(self, other: _) -> Self; fn max(self, other: _) -> Self; fn clamp(self, low: _, high: _) -> Self;
    fn abs(self) -> Self; fn round(self) -> Self; fn floor(self) -> Self; fn ceil(self) -> Self; fn pow(self, by: _) -> Self;
    fn saturating_add(self, other: _) -> Self; fn saturating_sub(self, other: _) -> Self;
}
// Arithmetic is read as a call of these. They list no operand, so that no call which is written out fits them.
trait Arithmetic {
    fn add(self) -> Self; fn sub(self) -> Self; fn mul(self) -> Self; fn div(self) -> Self; fn rem(self) -> Self;
}
struct u8; impl Number for u8 {} struct u16; impl Number for u16 {} struct u32; impl Number for u32 {}
struct u64; impl Number for u64 {} struct u128; impl Number for u128 {} struct usize; impl Number for usize {}
struct i8; impl Number for i8 {} struct i16; impl Number for i16 {} struct i32; impl Number for i32 {}
struct i64; impl Number for i64 {} struct i128; impl Number for i128 {} struct isize; impl Number for isize {}
struct f32; impl Number for f32 {} struct f64; impl Number for f64 {}
