; `a[0]` is a call expression too.
(call_expression . (_) @call . (call_suffix . [(value_arguments "(") (lambda_literal)]) @arguments)
(constructor_expression constructed_type: (user_type) @call (constructor_suffix) @arguments)
(value_argument value: (simple_identifier) @reference)
(value_argument value: (navigation_expression target: [(self_expression) (simple_identifier)]) @reference)
(selector_expression (_) @reference)

[(if_statement) (for_statement) (while_statement) (switch_entry) (do_statement) (catch_block)] @scope.block
[(lambda_literal) (function_type)] @scope

(class_declaration name: (type_identifier) (inheritance_specifier (user_type) @base.type))
(class_declaration name: (user_type) @owner (inheritance_specifier (user_type) @base.type))
; An extension may give a protocol to a type that another file defines.
(class_declaration "extension" ":") @scope.block
(class_declaration "extension" name: (_) @link ":")
(class_declaration "extension" @variable name: (_) @type ":")
(protocol_declaration (inheritance_specifier (user_type) @base.type))
(type_parameter . (type_identifier) @type.parameter) @type
(associatedtype_declaration . (type_identifier) @type.parameter (user_type)? @type)
(function_declaration "->" . (_) @returns)
(protocol_function_declaration "->" . (_) @returns)
(property_declaration (type_annotation) @returns (computed_property))
(subscript_declaration "->" . (_) @returns)
(function_type "->" . (_) @returns)
(typealias_declaration "=" . (_) @returns)
(lambda_literal "}" @returned)
(function_declaration "(" @parameters)
(protocol_function_declaration "(" @parameters)
(init_declaration "(" @parameters)
(subscript_declaration "(" @parameters)
((class_declaration "struct" @parameters body: (_) @_body) (#not-match? @_body "\\n[^\\n.{]*init[?<(]"))
(function_type . (_) @parameters)
(lambda_literal ["{" "in"] @parameters)

(property_declaration name: (pattern) @variable @type) @value
(protocol_property_declaration name: (pattern) @variable @type)
((value_binding_pattern) . (simple_identifier) @variable @type . (type_annotation)? . "=" . (_) @value)
(for_statement item: (pattern) @variable collection: (_) @items)
(switch_pattern (pattern) @variable) @value
[(if_statement (pattern) @variable) (guard_statement (pattern) @variable) (while_statement (pattern) @variable)]
(capture_list_item name: (simple_identifier) @variable value: (_) @value)
(catch_block error: (pattern) @variable @type)
; A closure's parameters may be renamed as freely as variables. From `in` on, they have their types as parameters.
(lambda_parameter . (simple_identifier) @variable)
(enum_entry (enum_type_parameters) @field @type)
(enum_entry name: (simple_identifier) @field) @value
