from myc.grammars.language import Language

# Macros that stand for attributes. Only the preprocessor could tell, so they are known by their look.
_ATTRIBUTE_MACROS = (
    # `class EXPORT Name {`
    rb"\b(?:class|struct)[ \t]+([A-Z][A-Z\d]*_[A-Z\d_]+(?:\([^()\n]*\))?)(?=\s+(?!final\b)\w+\s*(?:final\b|\{|:[^:]))",
    # `API int f(` and `static INLINE int f(`
    rb"(?m:^)[ \t]*(?:(?:static|extern|inline) )*((?:[A-Z\d]+_)*(?:API|EXPORT|EXTERN|INLINE|NORETURN|NODISCARD))"
    rb"(?=\s+[\w:<>]+[\s*&]+[\w*&])",
    # `int count GUARDED_BY(mutex);`
    rb"[\w)\]]\s+((?:[A-Z]+_)*(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|LOCK_FUNCTION)\([^()\n]*\))(?=\s*[;={])",
)

LANGUAGE = Language(
    name="c",
    extensions=(".c",),
    family="c",
    queries=("c/common",),
    wrappers=("declaration", "template_declaration"),
    has_naming=True,
    unparsed=b"|".join(_ATTRIBUTE_MACROS),
)
