(call_expression function: (_) @call)
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @call)
; `f[T](x)` parses as a conversion.
(type_conversion_expression type: (generic_type) @call)

[(package_clause) (import_spec) (type_case)] @link
(method_declaration receiver: (_) @link)
(type_spec
  type: [
    (slice_type) (array_type) (map_type) (channel_type) (function_type) (type_identifier) (qualified_type) (generic_type)
  ]) @link

[
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case)
] @scope.block
; The last two name parameters that must not leak into the code around them.
[(func_literal) (function_type) (method_elem)] @scope

(function_declaration parameters: (_) @parameters)
(method_declaration parameters: (_) @parameters)
(method_elem parameters: (_) @parameters)
(func_literal parameters: (_) @parameters)
(function_type parameters: (_) @parameters)
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @variable type: (_) @type)))
(function_declaration result: (parameter_list (parameter_declaration name: (_) @variable type: (_) @type)))
(method_declaration result: (parameter_list (parameter_declaration name: (_) @variable type: (_) @type)))
(func_literal result: (parameter_list (parameter_declaration name: (_) @variable type: (_) @type)))
(type_parameter_declaration name: (_) @type.parameter type: (_) @type)
(function_declaration result: (_) @returns)
(method_declaration result: (_) @returns)
(method_elem result: (_) @returns)
(func_literal result: (_) @returns)
(function_type result: (_) @returns)
(type_alias type: [(slice_type) (array_type) (map_type) (channel_type) (function_type) (struct_type)] @returns)

; An embedded type lends its methods, and is also a field named after it.
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base.type))))
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @type) @field)))
(type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @field type: (_) @type))))
(type_spec type: (interface_type (type_elem . (_) @base.type .)))
(type_alias type: [(type_identifier) (qualified_type) (generic_type) (pointer_type)] @base.type)
(type_alias type: (interface_type (type_elem . (_) @base.type .)))

(short_var_declaration left: (_) @variable right: (_) @value)
(var_spec name: (identifier) @variable type: (_) @type)
(var_spec . name: (identifier) @variable !type) @value
; The comma before a name tells which of the values it gets.
(var_spec "," @value . name: (identifier) @variable !type)
(const_spec name: (identifier) @variable value: (expression_list . (_) @value .)?) @type
(range_clause left: (_) @variable ":=") @value
(receive_statement left: (_) @variable ":=" right: (_) @value)
(type_switch_statement alias: (_) @variable value: (_) @value)
; The key in `T{a: 1}` may be a field, so anchors must not let it be renamed along with a variable.
(keyed_element key: (literal_element (identifier))) @outer

; Places where a function may be handed on, to be called elsewhere.
(argument_list [(identifier) (selector_expression)] @reference)
(keyed_element value: (literal_element [(identifier) (selector_expression)] @reference))
(literal_value (literal_element [(identifier) (selector_expression)] @reference))
(assignment_statement right: (expression_list [(identifier) (selector_expression)] @reference))
(return_statement (expression_list [(identifier) (selector_expression)] @reference))
