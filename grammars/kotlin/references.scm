(call_expression . [(simple_identifier) (navigation_expression)] @call)
(infix_expression . (_) @receiver . (simple_identifier) @call)
(constructor_invocation (user_type) @call)
(callable_reference) @reference

[(source_file) (import_header)] @link

[(control_structure_body) (for_statement) (catch_block) (when_expression) (try_expression)] @scope.block
[(lambda_literal) (anonymous_function) (getter) (setter) (anonymous_initializer)] @scope

(delegation_specifier) @base
(type_parameter (type_identifier) @type.parameter (user_type)? @type)
(function_declaration) @returns
[(function_value_parameters) (primary_constructor) (setter)] @parameters

(property_declaration (variable_declaration (simple_identifier) @variable) @type) @value
(for_statement (variable_declaration (simple_identifier) @variable) @type "in" . (_) @items)
(when_subject (variable_declaration (simple_identifier) @variable) @type) @value
(lambda_parameters (variable_declaration (simple_identifier) @variable) @type)
(multi_variable_declaration (variable_declaration (simple_identifier) @variable) @type)
(catch_block (simple_identifier) @variable (user_type) @type)
(enum_entry (simple_identifier) @field) @value
