; Every definition is a call of a macro. `naming.py` finds the name among its arguments.
(call
  target: (identifier) @_macro (#any-of? @_macro "defmodule" "defprotocol" "defimpl")
  (arguments . (_) @name)) @definition.namespace
(call
  target: (identifier) @_macro
  (#any-of? @_macro "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate" "defn" "defnp")
  (arguments . (_) @name)) @definition.method
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_attribute (#any-of? @_attribute "type" "typep" "opaque")
    (arguments . (_) @name))) @definition.type
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_attribute (#any-of? @_attribute "callback" "macrocallback")
    (arguments . (_) @name))) @definition.method
(unary_operator operator: "@" operand: (call target: (identifier) @name (arguments))) @definition.variable
