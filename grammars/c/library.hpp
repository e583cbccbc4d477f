// An outline of the common types in the standard library of C++, and of those that Abseil, Boost and Qt name alike.
// It says only what types come out of them. An iterator is written as a pointer, and a name with `_` first is ours.

template <class A, class B> struct pair {
  typedef A first_type;
  typedef B second_type;
  A first;
  B second;
};
template <class A, class B> pair<A, B> make_pair(A first, B second) {}
template <class T> T&& move(T&& value) {}
template <class T> T&& forward(T&& value) {}
template <class T> T* addressof(T& value) {}
template <class T, class U> T exchange(T& value, U next) {}
template <class T> T min(T one, T other) {}
template <class T> T max(T one, T other) {}
template <class I> I next(I place, long steps = 1) {}
template <class I> I prev(I place, long steps = 1) {}
template <class I, class T> I find(I first, I last, T value) {}
template <class I, class F> I find_if(I first, I last, F test) {}
template <class I, class... T> I lower_bound(I first, I last, T... value) {}
template <class I, class... T> I upper_bound(I first, I last, T... value) {}
template <class I, class... T> I min_element(I first, I last, T... order) {}
template <class I, class... T> I max_element(I first, I last, T... order) {}
size_t strlen(const char* text) {}

template <class T> struct _Pointer {
  typedef T element_type;
  typedef T* pointer;
  T* get() {}
  T* data() {}
  T* release() {}
  T* operator->() {}
  T& operator*() {}
  T& operator[](size_t index) {}
};
template <class T> struct unique_ptr : _Pointer<T> {
  unique_ptr(nullptr_t none) {}
  template <class U> unique_ptr(unique_ptr<U> other) {}
};
template <class T> struct shared_ptr : _Pointer<T> {
  shared_ptr(nullptr_t none) {}
  template <class U> shared_ptr(shared_ptr<U> other) {}
  template <class U> shared_ptr(unique_ptr<U> other) {}
};
template <class T> struct weak_ptr {
  template <class U> weak_ptr(shared_ptr<U> other) {}
  shared_ptr<T> lock() {}
};
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this() {} };
template <class T, class U> shared_ptr<T> static_pointer_cast(U pointer) {}
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(U pointer) {}
template <class T> struct auto_ptr : _Pointer<T> {};
template <class T> struct scoped_ptr : _Pointer<T> {};
template <class T> struct intrusive_ptr : _Pointer<T> { intrusive_ptr(T* pointer) {} };
template <class T> struct QPointer : _Pointer<T> { operator T*() {} };
template <class T> struct QScopedPointer : _Pointer<T> {};
template <class T> struct QSharedPointer : _Pointer<T> {};
template <class T> struct optional : _Pointer<T> {
  template <class U> optional(U value) {}
  T& value() {}
  T value_or(...) {}
  T& emplace(...) {}
};
template <class T> struct expected : optional<T> {};
template <class T> struct StatusOr : optional<T> {};
template <class T> struct reference_wrapper {
  reference_wrapper(T& value) {}
  T& get() {}
  operator T&() {}
};
template <class T> struct atomic {
  T load(...) {}
  T exchange(...) {}
  T fetch_add(...) {}
  operator T() {}
};
template <class F> struct function {
  template <class G> function(G callable) {}
};

template <class T> struct _Collection {
  typedef T value_type;
  typedef T& reference;
  typedef const T& const_reference;
  typedef size_t size_type;
  typedef T* iterator;
  typedef T* reverse_iterator;
  typedef const T* const_iterator;
  typedef const T* const_reverse_iterator;
  T* begin() {}
  T* end() {}
  T* rbegin() {}
  T* rend() {}
  const T* cbegin() {}
  const T* cend() {}
  T* erase(...) {}
  size_t size() {}
  size_t capacity() {}
  bool empty() {}
};
template <class T> struct _Sequence : _Collection<T> {
  T& operator[](size_t index) {}
  const T& operator[](size_t index) const {}
  T& at(size_t index) {}
  const T& at(size_t index) const {}
  T& front() {}
  const T& front() const {}
  T& back() {}
  const T& back() const {}
  T& top() {}
  T* data() {}
  T* insert(...) {}
  T& emplace_back(...) {}
  T& emplace_front(...) {}
};
template <class T> struct vector : _Sequence<T> {};
template <class T> struct array : _Sequence<T> {};
template <class T> struct deque : _Sequence<T> {};
template <class T> struct list : _Sequence<T> {};
template <class T> struct forward_list : _Sequence<T> {};
template <class T> struct queue : _Sequence<T> {};
template <class T> struct priority_queue : _Sequence<T> {};
template <class T> struct stack : _Sequence<T> {};
template <class T> struct initializer_list : _Sequence<T> {};
template <class T> struct InlinedVector : _Sequence<T> {};
template <class T> struct span : _Sequence<T> { template <class U> span(U items) {} };
template <class T> struct Span : _Sequence<T> { template <class U> Span(U items) {} };
template <class T> struct QList : _Sequence<T> {
  T& first() {}
  T& last() {}
  T value(...) {}
  T takeFirst() {}
  T takeLast() {}
  T takeAt(int index) {}
};
template <class T> struct QVector : QList<T> {};

template <class T> struct _Set : _Collection<T> {
  T* find(...) {}
  T* lower_bound(...) {}
  T* upper_bound(...) {}
  size_t count(...) {}
  pair<T*, bool> insert(...) {}
  pair<T*, bool> emplace(...) {}
  pair<T*, bool> try_emplace(...) {}
  pair<T*, T*> equal_range(...) {}
};
template <class T> struct set : _Set<T> {};
template <class T> struct multiset : _Set<T> {};
template <class T> struct unordered_set : _Set<T> {};
template <class T> struct flat_hash_set : _Set<T> {};
template <class T> struct QSet : _Set<T> {};
template <class K, class V> struct _Map : _Set<pair<K, V>> {
  typedef K key_type;
  typedef V mapped_type;
  V& operator[](K key) {}
  V& at(K key) {}
};
template <class K, class V> struct map : _Map<K, V> {};
template <class K, class V> struct multimap : _Map<K, V> {};
template <class K, class V> struct unordered_map : _Map<K, V> {};
template <class K, class V> struct flat_hash_map : _Map<K, V> {};
template <class K, class V> struct QMap : _Collection<V> {
  V& operator[](K key) {}
  V value(...) {}
  V take(K key) {}
  QList<K> keys() {}
  QList<V> values() {}
};
template <class K, class V> struct QHash : QMap<K, V> {};

template <class C, class Text> struct _Text : _Sequence<C> {
  const C* c_str() {}
  const C* data() {}
  size_t length() {}
  size_t find(...) {}
  size_t rfind(...) {}
  size_t find_first_of(...) {}
  size_t find_last_of(...) {}
  Text substr(...) {}
  Text& append(...) {}
  Text operator+(...) {}
};
template <class C> struct basic_string : _Text<C, basic_string<C>> { basic_string(const C* text) {} };
template <class C> struct basic_string_view : _Text<C, basic_string_view<C>> {
  basic_string_view(const C* text) {}
  basic_string_view(const basic_string<C>& text) {}
};
typedef basic_string<char> string;
typedef basic_string<wchar_t> wstring;
typedef basic_string_view<char> string_view;
typedef basic_string_view<wchar_t> wstring_view;
struct QString { QString(const char* text) {} };
string to_string(...) {}

struct istream {};
struct ostream { ostream& operator<<(...) {} };
struct iostream : istream, ostream {};
struct ifstream : istream {};
struct ofstream : ostream {};
struct fstream : iostream {};
struct istringstream : istream {};
struct ostringstream : ostream { string str() {} };
struct stringstream : iostream { string str() {} };
struct exception { const char* what() {} };
struct va_list {};
struct FILE {};
