// An outline of Go's maps and channels, and of the generic parts of its standard library.
// It is read for types alone, and never compiled.
package library

// The first variable of a loop gets the field `ranged_`. The second, and an index, get what `at_` gives.

type map_[K, V any] struct{ ranged_ K }

func (map_[K, V]) at_() V

type channel_[T any] struct{ ranged_ T }

type Seq[T any] struct{ ranged_ T }

type Seq2[K, V any] struct{ ranged_ K }

func (Seq2[K, V]) at_() V

// sync/atomic

type Pointer[T any] struct{}

func (Pointer[T]) Load() T
func (Pointer[T]) Swap(value T) T

// slices and maps

func Clone[S any](all S) S
func Clip[S any](all S) S
func Compact[S any](all S) S
func Concat[S any](first S) S
func Delete[S any](all S) S
func DeleteFunc[S any](all S) S
func Insert[S any](all S) S
func MinFunc[T any](all []T) T
func MaxFunc[T any](all []T) T
func Backward[T any](all []T) Seq2[int, T]
func Keys[K, V any](all map[K]V) Seq[K]
func Collect[T any](all Seq[T]) []T
func Sorted[T any](all Seq[T]) []T
func SortedFunc[T any](all Seq[T]) []T

// cmp and errors

func Or[T any](first T) T
func AsType[T any](failure error) (T, bool)
