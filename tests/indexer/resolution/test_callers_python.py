"""Each fixture's comments give every call that is listed, in both directions. A line without one has none."""

import pytest
from support.language_cases import check_both_directions

CASES = {
    "imports of every form": """
        #- shop/__init__.py
        from .cart import total as amount
        #- shop/cart.py
        def total(): ...
        #- shop/sub/use.py
        from .. import cart
        from ..cart import total
        cart.total()  # calls total
        total()  # calls total
        #- main.py
        import shop.cart
        import shop.cart as basket
        from shop import amount as price, cart as trolley
        def main():
            shop.cart.total()  # calls total
            basket.total()  # calls total
            trolley.total()  # calls total
            shop.amount()  # calls total
            price()  # calls total
    """,
    "star imports": """
        #- listed.py
        __all__ = ["shown"]
        def shown(): ...
        def open(): ...
        #- grown.py
        __all__ = ["first"]
        __all__ += ["second"]
        def second(): ...
        #- hub.py
        from listed import *
        from grown import *
        #- main.py
        from hub import *
        def main():
            shown()  # calls shown
            second()  # calls second
            open("file")
    """,
    "a script imports its sibling": """
        #- tools/__init__.py
        #- tools/helper.py
        def assist(): ...
        #- tools/run.py
        import helper
        helper.assist()  # calls assist
    """,
    "src layouts in a monorepo": """
        #- libs/core/src/core/__init__.py
        def start(): ...
        #- libs/core/tests/test_core.py
        from core import start
        start()  # calls start
        #- apps/web/src/web/__init__.py
        import core
        core.start()  # calls start
    """,
    "modules of one name keep their own callers": """
        #- a/__init__.py
        #- a/service.py
        def run(): ...
        #- b/__init__.py
        #- b/service.py
        def run(): ...
        #- b/use.py
        from . import service
        from a.service import run
        def use():
            service.run()  # calls b/service.py::run
            run()  # calls a/service.py::run
    """,
    "built-in methods are not the project's": """
        #- a.py
        def append(): ...
        class Log:
            def extend(self): ...
        def use(unknown, typed: list[int]):
            items, made = [], list(unknown)
            items.append(1)
            unknown.append(1)
            items.extend([])
            made.extend([])
            typed.extend([])
            unknown.extend([])  # may call Log.extend
            append()  # calls append
    """,
    "scopes and shadowing": """
        #- a.py
        def f(): ...
        def by_parameter(f):
            f()
        def by_loop(items):
            return [f() for f in items]
        def by_definition():
            def f(): ...
            f()  # calls by_definition.f
        class Holder:
            def f(self): ...
            def method(self):
                f()  # calls f
        def by_alias():
            g = f
            g()  # calls f
    """,
    "self, cls and super across files": """
        #- base.py
        class Base:
            def save(self): ...
            @classmethod
            def make(cls):
                return cls()  # calls Base
            def run(self):
                self.save()  # calls Base.save; may call Child.save; may call Audited.save
            def again(self):
                return self.__class__()  # may call Base
        #- child.py
        from base import Base as Parent
        class Child(Parent):
            def save(self):
                super().save()  # calls Base.save
                self.run()  # calls Base.run
            @classmethod
            def other(cls):
                cls.make()  # calls Base.make
        class Audited:
            def save(self): ...
        class Both(Audited, Parent): ...
        class Unrelated:
            def save(self): ...
    """,
    "bases that say nothing": """
        #- a.py
        import unittest
        class Helper:
            def assist(self): ...
        class Mixin(object):
            def a(self):
                self.assist()  # may call Helper.assist
        class Made(unittest.make_base()):
            def a(self):
                self.assist()  # may call Helper.assist
        class Case(unittest.TestCase):
            def a(self):
                self.assist()
    """,
    "receivers by annotation, constructor, field and result": """
        #- box.py
        class Box:
            def open(self): ...
            def __enter__(self):
                return self
        class Door:
            def open(self): ...
        #- a.py
        from typing import Optional, Union
        import box
        from box import Box, Door
        Either = Union[str, "Box"]
        def make() -> "Optional[Box]": ...
        def pair() -> tuple[Door, Box]: ...
        class Room:
            def __init__(self, door: Door):
                self.door = door
            @property
            def chest(self) -> Box: ...
        def use(room: Room, box: box.Box, boxes: dict[str, Box], either: Either, other):
            room.door.open()  # calls Door.open
            room.chest.open()  # calls Room.chest; calls Box.open
            box.open()  # calls Box.open
            either.open()  # calls Box.open
            make().open()  # calls make; calls Box.open
            _, second = pair()  # calls pair
            second.open()  # calls Box.open
            for _, each in boxes.items():
                each.open()  # calls Box.open
            with Box() as entered:  # calls Box
                entered.open()  # calls Box.open
            other.open()  # may call Box.open; may call Door.open
    """,
    "assignments that may or may not have happened": """
        #- a.py
        class A:
            def go(self): ...
        class B:
            def go(self): ...
        def use(flag):
            x = A()  # calls A
            x.go()  # calls A.go
            x = B()  # calls B
            x.go()  # calls B.go
            if flag:
                x = A()  # calls A
            x.go()  # may call A.go; may call B.go
    """,
    "type tests": """
        #- a.py
        class A:
            def go(self): ...
        def use(x, y):
            if isinstance(x, A) and x.go():  # calls A.go; may call A
                x.go()  # calls A.go
                x = y
                x.go()  # may call A.go
            y.go()  # may call A.go
            if not isinstance(y, A):  # may call A
                return y.go()  # may call A.go
            y.go()  # calls A.go
    """,
    "generics and protocols": """
        #- a.py
        from typing import Generic, Protocol, TypeVar
        T = TypeVar("T")
        class Closer(Protocol):
            def close(self): ...
        class File:
            def close(self): ...
        class Stack(Generic[T]):
            def top(self) -> T: ...
        class Files(Stack[File]): ...
        def use(stack: Stack[File], files: Files, closer: Closer):
            stack.top().close()  # calls Stack.top; calls File.close
            files.top().close()  # calls Stack.top; calls File.close
            closer.close()  # calls Closer.close; may call File.close
    """,
    "decorators and values": """
        #- a.py
        def logged(function): ...
        def retry(times): ...
        @logged  # calls logged
        @retry(3)  # calls retry
        def job(): ...
        class Task:
            def cancel(self): ...
        def use(queue, task, default=job):  # may call job
            job()  # calls job
            queue.put(job)  # may call job
            queue.handler = job  # may call job
            queue.put(task.cancel)  # may call Task.cancel
            return {"name": job}  # may call job
    """,
    "a variable that a factory fills": """
        #- a.py
        def lazy():
            def wrapper(): ...
            return wrapper  # may call lazy.wrapper
        translate = lazy()  # calls lazy
        #- b.py
        from a import translate as _
        def use():
            _("text")  # calls translate
    """,
    "an import that cannot be found": """
        #- a.py
        def work(): ...
        #- b.py
        from .generated import work
        from json import loads
        def use():
            work()  # may call work
            loads("")
        #- c.py
        def loads(): ...
    """,
}


@pytest.mark.parametrize("case", CASES)
def test_calls(repo, case):
    check_both_directions(repo, CASES[case])
