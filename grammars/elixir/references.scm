; `rules.py` turns down the heads of definitions, and whatever else only looks like a call.
(call target: [(identifier) (dot)] @call)
(binary_operator operator: "|>" right: (identifier) @call)
(unary_operator operator: "&" operand: (binary_operator left: (identifier) @reference operator: "/"))
(unary_operator
  operator: "&"
  operand: (binary_operator left: (call target: (dot right: (identifier) @reference)) operator: "/"))
(call target: (identifier) @_macro (#eq? @_macro "defdelegate") (arguments (keywords) @call))
[(call) (tuple)] @implied

(source) @link
(call target: (identifier) @_macro (#any-of? @_macro "defmodule" "defprotocol" "defimpl") (do_block) @link)

(call target: (identifier) @_macro (#any-of? @_macro "behaviour" "defimpl") (arguments . (alias) @base))

(stab_clause) @scope.block
(call
  target: (identifier) @_macro (#any-of? @_macro "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp")
  (arguments) @parameters)

(binary_operator left: (_) @variable operator: ["=" "<-"]) @value
(stab_clause left: (_) @variable) @value
(unary_operator operator: "@" operand: (call (arguments)) @variable) @value
