(call_expression function: (_) @call)
(new_expression constructor: (_) @call)
(decorator [(identifier) (member_expression)] @call)

[(import_statement) (export_statement)] @link
(assignment_expression left: (member_expression) @_target (#match? @_target "^(module\\.)?exports\\b")) @link

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope.block
(arrow_function) @scope
; These have a `this` of their own.
[(function_expression) (generator_function)] @scope.unbound

(formal_parameters) @parameters
(arrow_function parameter: (_) @parameters)

(return_statement (_) @returned)
(arrow_function
  body: [
    (call_expression) (new_expression) (identifier) (member_expression) (parenthesized_expression) (arrow_function)
  ] @returned)

(for_in_statement left: (_) @variable operator: "of" right: (_) @items)
(for_in_statement left: (_) @variable operator: "in")
(function_expression name: (_) @variable) @value
(catch_clause parameter: (_) @variable)
(assignment_expression left: [(identifier) (member_expression)] @assigned right: (_) @value)

; Inheritance as it was written before classes.
(call_expression
  function: (_) @_function (#match? @_function "^(\\w+\\.)?inherits$")
  arguments: (arguments . (identifier) @owner . (_) @base .))
(call_expression
  function: (member_expression) @_function (#eq? @_function "Object.setPrototypeOf")
  arguments: (arguments . (member_expression object: (identifier) @owner) . (_) @base .))
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @_property (#eq? @_property "prototype"))
  right: [(call_expression) (new_expression)] @base)

(binary_expression operator: "instanceof") @guard

; Places where a function may be handed on, to be called elsewhere.
(arguments [(identifier) (member_expression)] @reference)
(pair value: [(identifier) (member_expression)] @reference)
(array [(identifier) (member_expression)] @reference)
(shorthand_property_identifier) @reference
(ternary_expression consequence: (identifier) @reference)
(ternary_expression alternative: (identifier) @reference)
(binary_expression operator: ["||" "??"] right: (identifier) @reference)
(call_expression arguments: (template_string (template_substitution [(identifier) (member_expression)] @reference)))
(assignment_pattern right: [(identifier) (member_expression)] @reference)
(assignment_expression
  left: [(member_expression) (subscript_expression)] @_target (#not-match? @_target "^(module\\.)?exports\\b")
  right: [(identifier) (member_expression)] @reference)
(member_expression
  object: [(identifier) (member_expression)] @reference
  property: (_) @_method (#any-of? @_method "bind" "call" "apply"))

; Calls that a library makes: of a module that is loaded lazily, and of a function that a string names.
(arrow_function body: (call_expression function: (import)) @implied)
(return_statement (call_expression function: (import)) @implied)
(call_expression
  function: (_) @_function (#match? @_function "(dispatch|commit|map(Actions|Mutations|Getters)|spyOn|spy|stub|method)$")) @implied
; A test is handed the fixtures that it names.
(call_expression
  function: (_) @_function (#match? @_function "^(it|test|\\w+Test)\\b")
  arguments: (arguments (arrow_function parameters: (_) @_parameters (#match? @_parameters "^\\(\\s*\\{")))) @implied

; Exporting is not one of them.
(assignment_expression
  left: (member_expression) @_target (#eq? @_target "module.exports")
  right: (object [(shorthand_property_identifier) @exported (pair value: (_) @exported)]))
