; `a[0]` is a call expression too.
(call_expression . (_) @call . (call_suffix . [(value_arguments "(") (lambda_literal)]))
(constructor_expression constructed_type: (user_type) @call)
(value_argument value: (simple_identifier) @reference)

[(if_statement) (for_statement) (while_statement) (switch_entry) (do_statement) (catch_block)] @scope.block
(lambda_literal) @scope

(class_declaration name: (type_identifier) (inheritance_specifier (user_type) @base))
(class_declaration name: (user_type) @owner (inheritance_specifier (user_type) @base))
(protocol_declaration (inheritance_specifier (user_type) @base))
(type_parameter . (type_identifier) @type.parameter (user_type)? @type)
(function_declaration "->" . (_) @returns)
(protocol_function_declaration "->" . (_) @returns)
(property_declaration (type_annotation) @returns (computed_property))
(parameter) @parameters

(property_declaration name: (pattern) @variable @type) @value
(protocol_property_declaration name: (pattern) @variable @type)
((value_binding_pattern) . (simple_identifier) @variable @type . (type_annotation)? . "=" . (_) @value)
(for_statement item: (pattern) @variable collection: (_) @items)
(switch_pattern (pattern) @variable) @value
(catch_block error: (pattern) @variable @type)
(lambda_parameter . (simple_identifier) @variable) @type
(enum_entry name: (simple_identifier) @field) @value
