(call_expression function: (_) @call)
(new_expression constructor: (_) @call)
(decorator [(identifier) (member_expression)] @call)

[(import_statement) (export_statement)] @link
(program (expression_statement (assignment_expression) @link))

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope.block
(arrow_function) @scope
; These have a `this` of their own.
[(function_expression) (generator_function)] @scope.unbound

(formal_parameters) @parameters
(arrow_function parameter: (_) @parameters)

(return_statement (_) @returned)
(arrow_function body: [(call_expression) (new_expression) (identifier)] @returned)

(for_in_statement left: (_) @variable right: (_) @items)
(catch_clause parameter: (_) @variable)
(assignment_expression left: [(identifier) (member_expression)] @assigned right: (_) @value)

; Places where a function may be handed on, to be called elsewhere.
(arguments [(identifier) (member_expression)] @reference)
(pair value: [(identifier) (member_expression)] @reference)
(array [(identifier) (member_expression)] @reference)
