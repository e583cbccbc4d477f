(call method: [(identifier) (constant)] @call)
(super) @call
[(call) (alias)] @implied

; A bare word is a call unless it is a local variable. These are the places where a word is read, not bound.
(call receiver: (identifier) @call)
(assignment right: (identifier) @call)
(operator_assignment right: (identifier) @call)
(pair key: (hash_key_symbol) @call !value)
(method body: (identifier) @call)
(optional_parameter value: (identifier) @call)
(keyword_parameter value: (identifier) @call)
[
  (program (identifier) @call) (body_statement (identifier) @call) (block_body (identifier) @call)
  (begin (identifier) @call) (then (identifier) @call) (else (identifier) @call) (ensure (identifier) @call)
  (do (identifier) @call) (parenthesized_statements (identifier) @call) (interpolation (identifier) @call)
  (argument_list (identifier) @call) (splat_argument (identifier) @call) (hash_splat_argument (identifier) @call)
  (block_argument (identifier) @call) (array (identifier) @call) (pair (identifier) @call) (range (identifier) @call)
  (binary (identifier) @call) (unary (identifier) @call) (conditional (identifier) @call)
  (element_reference (identifier) @call) (right_assignment_list (identifier) @call)
  (if (identifier) @call) (elsif (identifier) @call) (unless (identifier) @call) (case (identifier) @call)
  (while (identifier) @call) (until (identifier) @call) (in (identifier) @call) (pattern (identifier) @call)
  (if_modifier (identifier) @call) (unless_modifier (identifier) @call) (rescue_modifier (identifier) @call)
  (while_modifier (identifier) @call) (until_modifier (identifier) @call)
]

[(block) (do_block) (lambda)] @scope.block

[(class) (module)] @base
[(method_parameters) (lambda_parameters)] @parameters
[(method) (singleton_method) (return)] @returned
(call
  method: (identifier) @_macro (#any-of? @_macro "attr_reader" "attr_accessor")
  arguments: (argument_list (simple_symbol) @returned))
(call
  method: (identifier) @_macro (#any-of? @_macro "belongs_to" "has_one")
  arguments: (argument_list . (simple_symbol) @returned))

(assignment left: [(identifier) (left_assignment_list)] @variable.hoisted) @value
(operator_assignment left: (identifier) @variable.hoisted) @value
(assignment left: (instance_variable) @assigned) @value
(operator_assignment left: (instance_variable) @assigned) @value
(assignment left: (constant) @variable) @value
(block_parameters) @variable @value
(for pattern: (_) @variable.hoisted) @value
(exception_variable (identifier) @variable.hoisted) @value
