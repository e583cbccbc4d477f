(comment) @comment
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @_attribute (#any-of? @_attribute "doc" "moduledoc" "typedoc"))) @comment
