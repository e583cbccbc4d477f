"""Code that a framework or a macro runs, and accessors that one writes."""

import pytest
from support.language_cases import check_all_calls
from support.use_cases import check_uses

CALLS = {
    "rust": """
        #- src/lib.rs
        fn port() -> u16 { 1 }
        mod stamp { pub fn serialize() {} }
        struct Settings {
            #[serde(default = "port")] // may call port
            #[cfg_attr(a, serde(with = "stamp", rename = "port"))] // may call stamp.serialize
            #[arg(default_value_t = port())] // may call port
            at: u16,
        }
        fn serve() { routes![port]; } // may call port
        #[rstest]
        fn listens(port: u16) {} // calls port
        #[rstest]
        fn given(#[case] port: u16) {}
        """,
    "elixir": '''
        #- a.ex
        defmodule Web.Pages do
          def show(conn, _), do: conn
          def index(conn, _), do: conn
          def badge(assigns), do: assigns
          def later(a), do: spawn(__MODULE__, :badge, [a]) # may call Web.Pages.badge
          def other(a), do: {Web.Pages, :badge, [a, a]}
          def page(assigns) do
            ~H"""
            <.badge /> # may call Web.Pages.badge
            """
          end
        end
        defmodule Web.Router do
          scope "/", Web do
            get "/", Pages, :show # may call Web.Pages.show
            resources "/p", Pages, except: [:show] # may call Web.Pages.index
          end
        end
        ''',
    "ruby": """
        #- a.rb
        class Author
          def notify; end
        end
        class Post
          belongs_to :author
          has_one :editor, class_name: "Author"
          belongs_to :subject, polymorphic: true
          def publish
            author.notify # calls Post.author; calls Author.notify
            editor.notify # calls Post.editor; calls Author.notify
            subject.notify # calls Post.subject; may call Author.notify
            log(author:) # calls Post.author
          end
        end
        """,
    "python": """
        #- a.py
        class Home: ...
        def run(): ...
        def routes(a):
            Home.as_view() # may call Home
            start(a or run) # may call run
        def matched(a):
            match a:
                case int() as run: run()
        """,
    "javascript": """
        #- a.js
        function save() {}
        const test = base.extend({ shop: async ({}, use) => use(1) });
        test("a", async ({ shop, page }) => {}); // calls test; calls test.shop
        function view() {
          (0, save)(); // calls save
          html`<a @click=${save}>`; // may call save
        }
        function hidden() { using save = open(); save(); }
        """,
    "flow": """
        #- a.js
        // @flow
        import type {Node} from 'react';
        export type Props = {| +size: ?number |};
        function tint() {}
        class Box extends Base<Props> {
          +state: State = {};
          render<T>(a?: T): Node {
            return (tint(): any); // calls tint
          }
        }
        """,
    "scala": """
        #- a.scala
        def rank(a: Int) = 1
        object Orders {
          given Ord[Int] with {
            def compare(a: Int) = rank(a) // calls rank
          }
          implicit class Loud(s: String) { def shout(n: Int) = s }
          def run() = "a".shout(1) // may call Orders.Loud.shout
        }
        """,
    "swift": """
        #- a.swift
        func done() {}
        func a(x: X) { if case .ready(let done) = x { done() } }
        func b(x: X) { guard case let .ready(done) = x else { return }; done() }
        func c(x: X) { x.run { [done = x.other] in done() } }
        func d(x: X) { if case .ready(let other) = x { done() } } // calls done
        """,
    "dart": """
        #- a.dart
        void done() {}
        void a(pairs) { for (final (done, _) in pairs) { done(); } }
        void b() { run({'a': done}); } // may call done
        """,
    "bash": """
        #- a.sh
        work() { :; }
        export -f work # may call work
        xargs bash -c 'work "$1"' # may call work
        """,
}

USES = {
    "php": """
        #- a.php
        <?php
        define('MOST', 3);
        function tries() { return MOST; } // => read MOST
        """,
    "ruby": """
        #- a.rb
        class Cart
          attr_accessor :total
          def clear = self.total = 0 # => write Cart.total
        end
        """,
    "zig": """
        #- a.zig
        const size = 3;
        var buffer: [size]u8 = undefined; // => read size
        """,
    "dart": """
        #- a.dart
        class Box { int get size => 1; }
        f(b) => switch (b) { Box() when b.open => 0, Box(:final size) => 1 }; // => call Box.size
        """,
    "kotlin": """
        #- a.kt
        class Box
        val Box.size: Int get() = 1
        fun f(box: Box) = box.size // => call Box.size
        """,
}


@pytest.mark.parametrize("name", CALLS)
def test_calls(repo, name):
    check_all_calls(repo, CALLS[name])
    assert repo.json("index")["partly_parsed"] == []


@pytest.mark.parametrize("name", USES)
def test_uses(repo, name):
    check_uses(repo, USES[name])
