; `f(...)` makes a closure of a function, and does not call it.
(function_call_expression
  function: [(name) (qualified_name) (variable_name)] @call arguments: (_) @_list (#not-eq? @_list "(...)"))
(member_call_expression object: (_) @receiver name: (name) @call arguments: (_) @_list (#not-eq? @_list "(...)"))
(nullsafe_member_call_expression object: (_) @receiver name: (name) @call)
(scoped_call_expression scope: (_) @receiver name: (name) @call arguments: (_) @_list (#not-eq? @_list "(...)"))
(object_creation_expression [(name) (qualified_name)] @call)
(attribute [(name) (qualified_name)] @call)
[
  (function_call_expression (arguments (variadic_placeholder)))
  (member_call_expression (arguments (variadic_placeholder)))
  (scoped_call_expression (arguments (variadic_placeholder)))
] @reference
[(string) (encapsed_string) (function_call_expression) (member_call_expression) (scoped_call_expression)] @implied
((comment) @documentation (#match? @documentation "@"))
(binary_expression operator: "instanceof" right: [(name) (qualified_name)]) @guard

(program) @link

[(anonymous_function) (arrow_function)] @scope

[(class_declaration) (interface_declaration) (trait_declaration) (enum_declaration) (anonymous_class)] @base
(function_definition return_type: (_) @returns)
(method_declaration return_type: (_) @returns)
(return_statement) @returned
(formal_parameters) @parameters

(property_declaration type: (_)? @type (property_element name: (_) @field) @value)
(assignment_expression left: [(variable_name) (list_literal)] @variable right: (_) @value)
(assignment_expression left: (member_access_expression) @assigned right: (_) @value)
(reference_assignment_expression left: (variable_name) @variable right: (_) @value)
(foreach_statement (_) @items . "as" . [(variable_name) (list_literal) (by_ref)] @variable)
(foreach_statement (_) @items . "as" . (pair (_) . (_) @variable))
(foreach_statement "as" . (pair . (_) @variable) @value)
(catch_clause type: (_) @type name: (_) @variable)
(static_variable_declaration name: (_) @variable)
(global_declaration (variable_name) @outer)
