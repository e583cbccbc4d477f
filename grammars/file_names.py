"""The other ways in which a file shows its language, besides the extensions in that language's own record.

An extension that several common languages share is left out. A project can claim it in its settings.
"""

EXTENSIONS = {
    "astro": ".astro",
    "bash": ".bats .ksh .zsh .zsh-theme .sbatch .slurm",
    "cpp": ".C .c++ .cppm .h++ .inl .ino .ipp .ixx .metal .tcc .tpp .txx",
    "csharp": ".cake",
    "javascript": ".es6 .gs .jake .jsm",
    "jupyter": ".ipynb",
    "php": ".ctp .php3 .php4 .php5 .phps",
    "python": ".bzl .gyp .gypi .py3 .pyde .pyt .star .tac .wsgi",
    "ruby": ".builder .jbuilder .podspec .rabl .rbi .rbw .thor",
    "svelte": ".svelte",
    "vue": ".vue",
}

# Extensions that another language shares, with that language and a pattern for a line that only it has.
TELLING_LINES = {
    ".h": ("objc", r"@(?:interface|protocol|class|import)\s|#import\s+(?:<\w+/|\"[^\"]*\.h\")"),
    ".m": ("matlab", r"(?:function|classdef)\b|%[ %]"),
}

NAMES = {
    "bash": ".bash_aliases .bash_logout .bash_profile .bashrc .kshrc .profile .zprofile .zshrc APKBUILD PKGBUILD",
    "cmake": "CMakeLists.txt",
    "dockerfile": "Containerfile Dockerfile",
    "elisp": ".emacs",
    "groovy": "Jenkinsfile",
    "javascript": "Jakefile",
    "make": "GNUmakefile Kbuild Makefile makefile",
    "meson": "meson.build meson.options meson_options.txt",
    "perl": "Makefile.PL cpanfile",
    "python": "BUCK BUILD BUILD.bazel MODULE.bazel SConscript SConstruct Tiltfile WORKSPACE WORKSPACE.bazel wscript",
    "r": ".Rprofile",
    "ruby": (
        ".irbrc .pryrc .simplecov Appraisals Berksfile Brewfile Capfile Dangerfile Fastfile Gemfile Guardfile Podfile"
        " Puppetfile Rakefile Steepfile Thorfile Vagrantfile"
    ),
    "vim": ".vimrc _vimrc vimrc",
}

# Without their versions: `python3.12` is `python`.
INTERPRETERS = {
    "bash": "ash bash bats dash ksh mksh sh zsh",
    "clojure": "bb",
    "commonlisp": "clisp sbcl",
    "dart": "dart",
    "elixir": "elixir",
    "erlang": "escript",
    "fennel": "fennel",
    "fish": "fish",
    "groovy": "groovy",
    "haskell": "runghc runhaskell",
    "janet": "janet",
    "java": "java",
    "javascript": "gjs node nodejs qjs zx",
    "julia": "julia",
    "kotlin": "kotlin",
    "lua": "lua luajit resty",
    "luau": "luau",
    "make": "make",
    "ocaml": "ocaml",
    "perl": "perl",
    "php": "php php-cgi",
    "powershell": "pwsh",
    "python": "pypy python pythonw uv",
    "r": "Rscript",
    "racket": "racket",
    "ruby": "jruby rake ruby",
    "rust": "rust-script",
    "scala": "scala scala-cli",
    "scheme": "guile",
    "swift": "swift",
    "tcl": "tclsh wish",
    "typescript": "bun deno ts-node tsx",
}

# The words of a first line that only lead up to the interpreter, as in `env -S poetry run python`.
LAUNCHERS = ("env", "busybox", "bundle", "exec", "npx", "pipenv", "pnpm", "poetry", "run", "xcrun")
OPTIONS_WITH_A_VALUE = ("-u", "--unset", "-C", "--chdir", "-P")
# Like no extension at all, these say that a file is run but not by what.
SCRIPT_EXTENSIONS = ("cgi", "command", "fcgi", "tool")

# Files that others include, in any of several languages. Each language has the ways in which its files begin.
INCLUDED_EXTENSIONS = ("def", "inc")
OPENINGS = {"cpp": ("/*", "//", "#if", "#include", "#define", "#pragma"), "php": ("<?php",)}
