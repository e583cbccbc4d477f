"""Wrapped functions, the calls that libraries make, and aliases of modules, in JavaScript and TypeScript."""

import json
from typing import NamedTuple

import pytest
from support.language_cases import check_calls, definitions

from myc.grammars.javascript.modules import JavaScriptModules

NAMES = {
    "function f() { const A = React.memo(forwardRef(() => {})) }": ["f", "f.A"],
    "function f() { const a = (() => {}) as B }": ["f", "f.a"],
    "function f() { const a = load(() => {}), b = c.once('end', () => {}); d = () => {} }": ["f"],
    "class A { b = guard(c, () => {}); d = e.map(() => {}); f = g(h) }": ["A", "A.b"],
    "class A { constructor() { this.b = debounce(() => {}); this.c = d(() => {}) } }": [
        *("A", "A.constructor", "A.constructor.b")
    ],
    "A.prototype.b = guard(function () {})": ["A.b"],
    "if (a) b = () => {}": ["b"],
    "exports.a = onCall({}, () => {}); exports.b = require('b')": ["a"],
    "module.exports = { a: guard(() => {}) }": ["a"],
    "module.exports = guard(() => {})": ["exports"],
    "const a = router({ b: route.input(c).query(() => {}), d: text().refine(() => {}) })": ["a", "a.b"],
    "export default withA(connect(b)(memo(() => {}))) as C": ["default"],
    "export default forwardRef(function A() {})": ["A"],
    "export default define({ a() {} })": ["a"],
}


@pytest.mark.parametrize("source", NAMES)
def test_a_wrapped_function_has_the_name_that_holds_it(source):
    assert [name for name, _ in definitions("a.ts", source + "\n")] == NAMES[source]


def test_code_in_a_wrapper_is_not_the_modules(repo):
    repo.write_files(
        """
        #- tint.js
        export function tint() {}
        #- a.jsx
        import { tint } from './tint'
        export const Chip = memo(forwardRef(() => tint()))
        export default withTheme(() => tint())
        """
    )
    assert [call["caller"] for call in repo.json("callers", "tint")["calls"]] == ["Chip", "default"]


def test_calls_through_wrappers_and_loaders(repo):
    fixture = """
        #- row.jsx
        function Row() {}
        export default connect(null)(withRouter(Row)) // may call Row
        #- pages.jsx
        export default function Home() {}
        export function Help() {}
        #- app.jsx
        import Wrapped from './row'
        const routes = [{ component: () => import(`./pages`) }] // may call Home
        const Later = dynamic(() => import('./pages').then((all) => all.Help)) // may call Help
        const a = <Wrapped /> // may call Row
        const b = <Later /> // may call Help
    """
    check_calls(repo, fixture, "Row", "Home", "Help")


def test_a_stores_actions(repo):
    fixture = """
        #- stores.js
        export const useCart = create(persist((set) => ({ empty: () => set({}) })))
        export const useTabs = defineStore('tabs', () => {
          const close = () => {}
          return { close } // may call useTabs.close
        })
        export const actions = { logIn() {} }
        #- a.js
        import { actions, useCart, useTabs } from './stores'
        function run(store) {
          const clear = useCart((state) => state.empty) // may call useCart.empty
          clear() // may call useCart.empty
          useTabs().close() // calls useTabs.close
          store.dispatch('user/logIn') // may call actions.logIn
          vi.spyOn(actions, 'logIn') // may call actions.logIn
          log('logIn')
        }
    """
    check_calls(repo, fixture, "empty", "close", "logIn")


class Project(NamedTuple):
    paths: dict[str, str]

    def read(self, path):
        return self.paths[path]


def manifest(**keys):
    return {"site/package.json": json.dumps(keys)}


def settings(name, alias):
    return {f"site/{name}": f"const src = path.join(__dirname, 'src')\nexport default {{ resolve: {{ {alias} }} }}"}


OWN, KIT = ("site/src/lib/a.ts",), ("kit/src/index.ts",)
ALIASES = [
    (manifest(imports={"#lib/*": {"default": "./dist/lib/*.js"}}), "#lib/a", OWN),
    (manifest(dependencies={"tools": "npm:@firm/kit@^1"}), "tools", KIT),
    (manifest(dependencies={"tools": "link:../kit"}), "tools", KIT),
    (manifest(dependencies={"tools": "npm:lodash@4"}), "tools", ()),
    ({"site/jsconfig.json": '{"compilerOptions": {"paths": {"~/*": ["./src/*"]}}}'}, "~/lib/a", OWN),
    (settings("vite.config.ts", "alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) }"), "@/lib/a", OWN),
    (settings("vite.config.js", "alias: [{ find: 'own', replacement: '/src/lib' }]"), "own/a", OWN),
    (settings("webpack.prod.js", "alias: { Lib: path.resolve(src, 'lib') }"), "Lib/a", OWN),
    (settings("webpack.config.js", "alias: { Lib: path.resolve(src, 'lib') }"), "Library/a", ()),
    (settings("webpack.config.js", "alias: { a$: './src/lib/a.ts' }"), "a", OWN),
    (settings("webpack.config.js", "alias: { react: 'preact/compat' }"), "react", ()),
    (settings("webpack.config.js", "alias: { Lib: folderOf('lib') }"), "Lib/a", None),
    (settings("webpack.config.js", "// alias: { Lib: './src/lib' }\n"), "Lib/a", ()),
    (settings("svelte.config.js", ""), "$lib/a", OWN),
    (settings("vue.config.js", ""), "@/lib/a", OWN),
    (settings("nuxt.config.ts", ""), "~/src/lib/a", OWN),
    ({}, "@/lib/a", None),
]


@pytest.mark.parametrize(("files", "specifier", "expected"), ALIASES)
def test_an_alias_leads_to_its_file(files, specifier, expected):
    project = Project({OWN[0]: "", KIT[0]: "", "kit/package.json": '{"name": "@firm/kit"}', **files})
    assert JavaScriptModules(project).locate(specifier, "site/src/pages/b.ts") == expected
