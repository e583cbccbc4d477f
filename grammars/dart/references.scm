; The grammar keeps `a.b(c)` as a flat list, so what is called is whatever stands before the arguments.
((identifier) @call . (selector (argument_part)))
([(selector [(unconditional_assignable_selector) (conditional_assignable_selector)]) (unconditional_assignable_selector)]
  @call . (selector (argument_part)))
(cascade_section [(cascade_selector) (unconditional_assignable_selector) (conditional_assignable_selector)] @call . (argument_part))
(new_expression [(type_identifier) (identifier)] @call . (type_arguments)? . (arguments))
(const_object_expression [(type_identifier) (identifier)] @call . (type_arguments)? . (arguments))
(constructor_invocation (identifier) @call)
(initializer_list_entry (super) . (identifier) @call)
(initializer_list_entry (super) @call . (arguments))
(redirection (identifier) @call)
; Type arguments may be shown to the parser as values.
(arguments . "(" @_bracket (#eq? @_bracket "(")
  (argument [(identifier) (selector (unconditional_assignable_selector))] @reference .))
(named_argument [(identifier) (selector (unconditional_assignable_selector))] @reference .)
(pair value: (identifier) @reference .)
(list_literal (identifier) @reference)
(assignment_expression right: (identifier) @reference .)

[(program) (class_definition)] @link

[(block) (for_statement) (for_element) (if_statement) (if_element) (switch_statement_case) (switch_expression_case)] @scope.block
(try_statement) @scope.block
(function_expression) @scope
(lambda_expression body: (function_body) @scope)

[(class_definition) (mixin_declaration) (enum_declaration)] @base
(type_parameter . (type_identifier) @type.parameter (type_bound)? @type)
(formal_parameter_list) @parameters
[
  (function_signature) (getter_signature) (constructor_signature) (constant_constructor_signature)
  (factory_constructor_signature) (redirecting_factory_constructor_signature)
] @returns

(initialized_variable_definition name: (identifier) @variable) @type @initial
(initialized_variable_definition (initialized_identifier . (identifier) @variable) @initial) @type
(declaration (_ [(initialized_identifier . (identifier) @variable) (static_final_declaration . (identifier) @variable)] @initial)) @type
(program (_ [(initialized_identifier . (identifier) @variable) (static_final_declaration . (identifier) @variable)] @initial) @type)
(enum_constant name: (identifier) @variable) @value
(for_loop_parts name: (identifier) @variable) @type @items
(catch_parameters (identifier) @variable) @value
(variable_pattern (identifier) @variable) @type @value
(pattern_variable_declaration [(record_pattern) (list_pattern) (map_pattern) (object_pattern)] @variable) @value
(for_loop_parts [(record_pattern) (list_pattern) (map_pattern) (object_pattern)] @variable) @value
