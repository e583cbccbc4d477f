"""Each fixture's comments give every call that is listed, in both directions. A line without one has none."""

import pytest
from support.language_cases import check_both_directions

CASES = {
    "imports and barrels": """
        #- lib/sum.ts
        export function sum() {}
        export default function main() {}
        #- lib/index.ts
        export * from './sum.js'
        export * as all from './sum'
        export { sum as add, default as start } from './sum'
        #- use.ts
        import begin from './lib/sum'
        import * as lib from './lib'
        import { sum, add as plus, all, start } from './lib'
        function use() {
          sum() // calls sum
          plus() // calls sum
          lib.add() // calls sum
          all.sum() // calls sum
          begin() // calls main
          start() // calls main
        }
    """,
    "CommonJS": """
        #- whole.js
        module.exports = function whole() {}
        #- forward.js
        module.exports = require('./whole')
        #- named.js
        exports.one = function () {
          exports.two() // calls two
        }
        exports.two = () => {}
        #- object.js
        ;(function () {
          function inner() {}
          module.exports = { renamed: inner }
        })()
        #- app.js
        const app = (module.exports = {})
        app.listen = function () {}
        #- use.js
        const { one: first } = require('./named')
        function use() {
          const forwarded = require('./forward')
          first() // calls one
          forwarded() // calls whole
          require('./object').renamed() // calls inner
          require('./app').listen() // calls app.listen
        }
    """,
    "prototypes": """
        #- a.js
        const util = require('util')
        function Base() {}
        Base.prototype.open = function () {}
        function Child() {
          Base.call(this) // may call Base
        }
        util.inherits(Child, Base) // may call Child
        Child.prototype.run = function () {
          const self = this
          setTimeout(function () {
            self.open() // calls Base.open
          })
        }
    """,
    "tsconfig with comments and extends": """
        #- tsconfig.base.json
        {
          // Shared by all packages.
          "compilerOptions": { "baseUrl": ".", "paths": { "@lib/*": ["libs/*/src"], /* more */ }, },
        }
        #- app/tsconfig.json
        { "extends": "../tsconfig.base", "compilerOptions": { "strict": true } }
        #- libs/math/src/index.ts
        export function sum() {}
        #- app/main.ts
        import { sum } from '@lib/math'
        import { sum as direct } from 'libs/math/src'
        import { sum as foreign } from 'lodash'
        sum() // calls sum
        direct() // calls sum
        foreign()
    """,
    "tsconfig that refers to others": """
        #- tsconfig.json
        { "files": [], "references": [{ "path": "./tsconfig.web.json" }] }
        #- tsconfig.web.json
        { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
        #- src/a.ts
        export function f() {}
        #- src/b.ts
        import { f } from '@/a'
        f() // calls f
    """,
    "workspace packages": """
        #- packages/ui/package.json
        { "name": "@shop/ui", "main": "dist/index.js",
          "exports": { ".": { "import": "./dist/index.js" }, "./icons/*": "./dist/icons/*.js" },
          "imports": { "#icons/*": "./src/icons/*.js" } }
        #- packages/ui/src/index.ts
        import { star } from '#icons/star'
        export function button() {
          star() // calls star
        }
        #- packages/ui/src/icons/star.ts
        export function star() {}
        #- packages/web/main.ts
        import { button } from '@shop/ui'
        import { star } from '@shop/ui/icons/star'
        button() // calls button
        star() // calls star
    """,
    "scopes, this and super": """
        #- base.ts
        export class Base {
          save() {}
          static make() {}
          run() {
            this.save() // calls Base.save; may call Child.save
          }
        }
        #- child.ts
        import { Base } from './base'
        function log() {}
        export class Child extends Base {
          constructor() {
            super() // calls Base
          }
          @log // calls log
          save() {
            super.save() // calls Base.save
            setTimeout(() => this.run()) // calls Base.run
            setTimeout(function () { this.run() }) // may call Base.run
            { const log = console.log; log() }
            log() // calls log
          }
          static other() {
            this.make() // calls Base.make
          }
        }
    """,
    "JSX": """
        #- menu.tsx
        import React, { memo } from 'react'
        function Item() { return <li /> }
        export const Menu: React.FC = () => <ul />
        Menu.Item = Item // may call Item
        function li() {}
        export default memo(Item) // may call Item
        #- page.tsx
        import Row, { Menu } from './menu'
        function click() {}
        export function Page() {
          return (
            <Menu onClick={click}> {/* // calls Menu; may call click */}
              <Menu.Item /> {/* // calls Item */}
              <Row /> {/* // calls Item */}
            </Menu>
          )
        }
    """,
    "declared types": """
        #- a.ts
        class Box { open() {} }
        class Door { open() {} }
        type Boxes = Map<string, Box>
        type Props = { box: Box } & { door?: Door }
        class Room {
          constructor(private door: Door) {}
          get box(): Box { return null }
          async load(): Promise<Box> { return null }
          async use(boxes: Boxes, { door }: Props, pair: [Box, Door], either: Box | Door, any: any) {
            this.door.open() // calls Door.open
            this.box.open() // calls Room.box; calls Box.open
            ;(await this.load()).open() // calls Room.load; calls Box.open
            boxes.get('a')!.open() // calls Box.open
            for (const [, box] of boxes) box.open() // calls Box.open
            1 + door!.open() // calls Door.open
            pair[1].open() // calls Door.open
            either.open() // may call Box.open; may call Door.open
            any.open() // may call Box.open; may call Door.open
            new XMLHttpRequest().open()
          }
        }
        export { Room }
    """,
    "generics": """
        #- a.ts
        class Box { open() {} }
        class Cell<T> {
          value: T
          read(): T { return this.value }
        }
        class Cells<T> extends Cell<T[]> {}
        function keep<T>(value: T): T { return value }
        function use<B extends Box>(cell: Cell<Box>, cells: Cells<Box>, bound: B) {
          cell.value.open() // calls Box.open
          cells.read()[0].open() // calls Cell.read; calls Box.open
          bound.open() // calls Box.open
          keep(new Box()).open() // calls keep; calls Box; calls Box.open
        }
    """,
    "callbacks take their types from the callee": """
        #- a.ts
        class Box { open() {} }
        interface Event<T> { (listener: (value: T) => void): void }
        type Visitor = { visit: (box: Box) => void }
        function withBox(run: (this: Box, count: number, box: Box) => void) {}
        function use(boxes: Box[], changed: Event<Box>, unknown) {
          withBox((count, box) => box.open()) // calls withBox; calls Box.open
          withBox(function () { this.open() }) // calls withBox; calls Box.open
          boxes.filter((box) => box).forEach((box) => box.open()) // calls Box.open
          changed((box) => box.open()) // calls Box.open
          const visitor: Visitor = { visit: (box) => box.open() } // calls Box.open
          const handlers: { [event: string]: (box: Box) => void } = {}
          handlers.click = (box) => box.open() // calls Box.open
          unknown((box) => box.open()) // may call Box.open
        }
    """,
    "type tests": """
        #- a.ts
        class Box { open() {} }
        function isBox(value: unknown): value is Box { return true }
        function use(a, b) {
          if (a instanceof Box) a.open() // calls Box.open
          else a.open() // may call Box.open
          if (!isBox(b)) return // calls isBox
          b.open() // calls Box.open
        }
    """,
    "interfaces, namespaces and shared names": """
        #- a.ts
        export interface Store { load(): void }
        export const Store = { make(): Store { return null } }
        export class Disk { load() {} }
        export namespace colour {
          export function mix() {}
        }
        #- b.ts
        import { Store, colour } from './a'
        function use(store: Store) {
          store.load() // calls Store.load; may call Disk.load
          Store.make() // calls Store.make
          colour.mix() // calls colour.mix
        }
    """,
    "JSDoc": """
        #- box.js
        module.exports = class Box { open() {} }
        #- a.js
        /** @typedef {import("./box")} Crate */
        /** @returns {Crate[]} */
        function all() { return load() }
        class Room {
          /** @param {?Crate} crate */
          constructor(crate, other) {
            crate.open() // calls Box.open
            other.open() // may call Box.open
            /** @type {Map<string, Crate>} */
            this.crates = new Map()
            this.crates.get('a').open() // calls Box.open
            all()[0].open() // calls all; calls Box.open
          }
        }
    """,
    "scripts that share a page": """
        #- a.js
        function draw() {}
        function max() {}
        #- b.js
        function use() {
          draw() // may call draw
          Math.max()
        }
    """,
}


@pytest.mark.parametrize("case", CASES)
def test_calls(repo, case):
    check_both_directions(repo, CASES[case])
