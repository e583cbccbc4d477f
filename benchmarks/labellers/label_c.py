"""Label the calls of a C or C++ project with libclang's answers.

    pip install libclang
    python label_c.py TREE 'GLOB ...' COMPILER_FLAG... | xz > NAME.jsonl.xz

A call counts where its name is written: in a macro's arguments, but not in a macro's body. A function-like macro's use
is a call of it. A function stands for its body, or for its declaration if the project has no body. `T(...)` and
`new T(...)` stand for the constructor. Left out: operators, implicit calls, copies, `T x(...)`, member initialisers,
calls through pointers, calls that depend on a template's parameters, and code that the preprocessor drops.
"""

import json
import os
import re
import sys
from ctypes import byref, c_uint
from functools import cache
from glob import glob

from clang.cindex import CursorKind, Diagnostic, File, Index, TranslationUnit, c_object_p, conf

FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE, CursorKind.CONSTRUCTOR}


class Labels:
    """A place is a path, a line and a name. A callee is a place, or an identity that leads to one."""

    def __init__(self):
        self.bodies = {}
        self.declarations = {}
        # The callee at each site, or None if it lies outside the project.
        self.sites = {}
        self.in_constructor = False

    def read(self, cursor):
        try:
            kind = cursor.kind
        except ValueError:
            return  # The bindings know fewer kinds than the library does.
        if kind == CursorKind.MACRO_DEFINITION and text_from(cursor).startswith(cursor.spelling + "("):
            self.bodies[place_of(cursor)] = place_of(cursor)
        elif kind == CursorKind.MACRO_INSTANTIATION:
            macro = cursor.referenced
            if macro is not None and re.match(r"\w+\s*\(", text_from(cursor)):
                # A file that is included several times may use another definition each time.
                target = path_of(macro) and place_of(macro)
                self.sites[*place_of(cursor), target] = target
        elif kind in FUNCTIONS:
            self.read_function(cursor)
        elif kind == CursorKind.CALL_EXPR and cursor.referenced is not None and cursor.referenced.kind in FUNCTIONS:
            self.read_call(cursor, cursor.referenced)

    def read_function(self, function):
        place = written(function.location, name_of(function))
        if not place:
            return
        self.in_constructor = constructs(function)
        if function.is_default_method() or function.is_deleted_method():
            return
        if function.is_definition():
            self.bodies.setdefault(identity(function), place)
            self.bodies[place] = place
        else:
            self.declarations.setdefault(identity(function), place)

    def read_call(self, call, callee):
        named = next(call.get_children(), None)
        while named is not None and named.kind in (CursorKind.UNEXPOSED_EXPR, CursorKind.PAREN_EXPR):
            named = next(named.get_children(), None)
        if named is None or callee.kind == CursorKind.CONSTRUCTOR:
            named = call
        place = written(named.location, name_of(callee))
        if not place or callee.is_copy_constructor() or callee.is_move_constructor():
            return
        before = lines(place[0])[place[1] - 1][: call.location.column - 1]
        if self.in_constructor and constructs(callee) and re.search(r"(^\s*|\)\s*):\s*$", before):
            return  # It initialises a base.
        body = callee.get_definition()
        target = (body is not None and written(body.location, name_of(callee))) or identity(callee)
        self.sites[*place, target] = target if path_of(callee) or path_of(callee.canonical) else None

    def rows(self):
        places = self.declarations | self.bodies
        places |= {place: place for place in places.values()}
        known = {site: callee for site, callee in self.sites.items() if callee is None or callee in places}
        rows = {(*site[:3], json.dumps([*site[:3], places.get(callee)])) for site, callee in known.items()}
        return [row[-1] for row in sorted(rows)]


def main():
    tree, patterns, *flags = sys.argv[1:]
    os.chdir(tree)
    labels = Labels()
    for source in sorted(path for pattern in patterns.split() for path in glob(pattern)):
        unit = Index.create().parse(source, flags, options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        for error in [each for each in unit.diagnostics if each.severity >= Diagnostic.Error][:2]:
            print(error, file=sys.stderr)
        for top in filter(path_of, unit.cursor.get_children()):
            for cursor in top.walk_preorder():
                labels.read(cursor)
    print(*labels.rows(), sep="\n")


def written(location, name):
    """Where the name is spelt in a file before its arguments, unless a macro's body supplied it."""
    file, line, column = c_object_p(), c_uint(), c_uint()
    conf.lib.clang_getFileLocation(location, byref(file), byref(line), byref(column), None)
    path = file and in_project(File(file).name)
    if not path or name.startswith("operator"):
        return None
    text = lines(path)[line.value - 1][column.value - 1 :]
    return (path, line.value, name) if re.match(re.escape(name) + r"\s*(<.*>)?\)?\s*([({]|$)", text) else None


def identity(function):
    """What a function's declarations have in common, in every translation unit."""
    while (template := conf.lib.clang_getSpecializedCursorTemplate(function)) is not None:
        if template.location != function.location:
            break
        function = template
    first = function.canonical
    if first.linkage.name == "EXTERNAL" and function.kind == CursorKind.FUNCTION_DECL:
        return function.get_usr()
    return path_of(first), first.location.offset


def constructs(function):
    return CursorKind.CONSTRUCTOR.value in (function.kind.value, conf.lib.clang_getTemplateCursorKind(function))


def name_of(cursor):
    return cursor.spelling.split("<")[0]


def place_of(cursor):
    return path_of(cursor), cursor.location.line, cursor.spelling


def path_of(cursor):
    return cursor.location.file and in_project(cursor.location.file.name)


def text_from(cursor):
    return lines(path_of(cursor))[cursor.location.line - 1][cursor.location.column - 1 :]


@cache
def in_project(name):
    path = os.path.relpath(name)
    return None if path.startswith("..") else path


@cache
def lines(path):
    with open(path, encoding="latin1") as file:
        return file.read().split("\n")


if __name__ == "__main__":
    main()
