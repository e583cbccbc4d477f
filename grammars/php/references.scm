(function_call_expression function: [(name) (qualified_name)] @call arguments: (arguments . "(" . [(argument) ")"]))
(member_call_expression object: (_) @receiver name: (name) @call)
(nullsafe_member_call_expression object: (_) @receiver name: (name) @call)
(scoped_call_expression scope: (_) @receiver name: (name) @call)
(object_creation_expression [(name) (qualified_name)] @call)
(attribute [(name) (qualified_name)] @call)
(function_call_expression function: [(name) (qualified_name)] @reference arguments: (arguments (variadic_placeholder)))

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
(foreach_statement "as" . (_) @variable) @value
(catch_clause type: (_) @type name: (_) @variable)
(static_variable_declaration name: (_) @variable)
(global_declaration (variable_name) @outer)
