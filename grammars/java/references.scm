(method_invocation object: (_)? @receiver name: (_) @call arguments: (_) @arguments)
(object_creation_expression type: (_) @call arguments: (_) @arguments .)
(object_creation_expression type: (_) @call (class_body))
(explicit_constructor_invocation constructor: [(super) (this)] @call arguments: (_) @arguments)
(enum_constant arguments: (_) @call @arguments !body)
(method_reference) @reference
[
  (annotation_argument_list (string_literal) @implied) (element_value_pair (string_literal) @implied)
  (element_value_array_initializer (string_literal) @implied) (argument_list . (string_literal) @implied)
]

[(program) (import_declaration)] @link

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block) (switch_rule)] @scope.block
(lambda_expression) @scope

(superclass (_) @base.type)
(super_interfaces (type_list (_) @base.type))
(extends_interfaces (type_list (_) @base.type))
(object_creation_expression (class_body) @base.type)
(enum_constant (class_body) @base.type)
(type_parameter (type_identifier) @type.parameter (type_bound)? @type)
(method_declaration type: (_) @returns)
(annotation_type_element_declaration type: (_) @returns)
(lambda_expression body: (expression) @returned)
(return_statement (_) @returned)
[(class_declaration) (enum_declaration) (record_declaration)] @accessors
(formal_parameters) @parameters
(lambda_expression parameters: [(identifier) (inferred_parameters)] @parameters)

(field_declaration declarator: (variable_declarator name: (_) @field) @type)
(constant_declaration declarator: (variable_declarator name: (_) @field) @type)
(enum_constant name: (_) @field !body) @value
(local_variable_declaration declarator: (variable_declarator name: (_) @variable value: (_)? @value) @type)
(enhanced_for_statement type: (_) @type name: (_) @variable value: (_) @items)
(resource type: (_) @type name: (_) @variable value: (_) @value)
(catch_formal_parameter (catch_type) @type name: (_) @variable)
(type_pattern (_) @type (identifier) @variable)
(record_pattern_component (_) @type (identifier) @variable)
(instanceof_expression right: (_) @type name: (_) @variable)
