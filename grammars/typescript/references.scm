(extends_clause) @base
(implements_clause (_) @base.type)
(extends_type_clause type: (_) @base.type)
(type_parameter name: (_) @type.parameter constraint: (constraint (_) @type)?)

(function_declaration return_type: (_) @returns)
(function_expression return_type: (_) @returns)
(function_signature return_type: (_) @returns)
(arrow_function return_type: (_) @returns)
(method_definition return_type: (_) @returns)
(method_signature return_type: (_) @returns)
(abstract_method_signature return_type: (_) @returns)
(function_type return_type: (_) @returns)
(constructor_type type: (_) @returns)
(call_signature return_type: (_) @returns)
(index_signature type: (_) @returns)
(type_alias_declaration value: (_) @returns)

; These name parameters that must not leak into the code around them.
[(function_type) (constructor_type) (call_signature) (construct_signature) (index_signature)] @scope
(method_signature) @scope.unbound

(public_field_definition name: (_) @field type: (_)? @type value: (_)? @initial)
(interface_body (property_signature name: (_) @field type: (_)? @type))
(type_alias_declaration value: (object_type (property_signature name: (_) @field type: (_)? @type)))
(interface_body [(call_signature) (index_signature)] @field @type)
(type_alias_declaration value: (object_type [(call_signature) (index_signature)] @field @type))
(lexical_declaration (variable_declarator name: (_) @variable type: (_)? @type value: (_)? @initial))
(variable_declaration (variable_declarator name: (_) @variable.hoisted type: (_)? @type value: (_)? @initial))

; It may be a call of a type predicate.
(call_expression arguments: (arguments . [(identifier) (member_expression)] .)) @guard

; The grammar takes `f<typeof import("a")>(b)` and some tagged templates with type arguments for comparisons.
(binary_expression
  left: (binary_expression left: (_) @call operator: "<" right: (_) @_type (#match? @_type "^(typeof )?import\\("))
  operator: ">")
(binary_expression left: (binary_expression left: (_) @call operator: "<") operator: ">" right: (template_string))

; A function that is handed on may be cast first.
(arguments (as_expression . [(identifier) (member_expression)] @reference))
