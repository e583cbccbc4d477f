(invocation_expression
  function: [
    (identifier) @call (generic_name) @call (member_binding_expression) @call
    (member_access_expression name: (_) @call)
  ]
  arguments: (_) @arguments)
(object_creation_expression type: (_) @call arguments: (_) @arguments)
(object_creation_expression type: (_) @call . (initializer_expression) @arguments)
(implicit_object_creation_expression "new" @call (argument_list) @arguments)
(constructor_initializer ["base" "this"] @call (argument_list) @arguments)
(attribute name: (_) @call)
(argument (identifier) @reference .)
(assignment_expression operator: "+=" right: [(identifier) (member_access_expression)] @reference)
(argument_list . (argument (string_literal) @implied))
(attribute_argument_list . (attribute_argument (string_literal) @implied))

[(compilation_unit) (using_directive) (namespace_declaration) (file_scoped_namespace_declaration)] @link

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_expression_arm) (switch_section)] @scope.block
[(lambda_expression) (anonymous_method_expression) (query_expression)] @scope

(base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @base.type)
(parameter (modifier) @extension (#eq? @extension "this"))
(extension_body (method_declaration parameters: (_) @extension))
(extension_body (property_declaration (arrow_expression_clause (_) @extension)))
(extension_body (property_declaration (accessor_list (accessor_declaration body: (_) @extension))))
(type_parameter name: (_) @type.parameter) @type
(method_declaration returns: (_) @returns)
(local_function_statement type: (_) @returns)
(delegate_declaration type: (_) @returns)
(indexer_declaration type: (_) @returns)
(conversion_operator_declaration type: (_) @returns)
(lambda_expression body: (expression) @returned)
(return_statement (_) @returned)
[(parameter_list) (bracketed_parameter_list) (implicit_parameter)] @parameters

(property_declaration type: (_) @type name: (_) @field)
(variable_declaration type: (_) @type (variable_declarator name: (_) @variable) @value)
(foreach_statement type: (_) @type left: (_) @variable right: (_) @items)
(catch_declaration type: (_) @type name: (_) @variable)
(declaration_expression type: (_) @type @value name: (_) @variable)
(assignment_expression left: (declaration_expression (parenthesized_variable_designation) @variable) right: (_) @value)
(foreach_statement left: (declaration_expression) @variable right: (_) @items)
(enum_member_declaration name: (_) @field) @value
(declaration_pattern type: (_) @type name: (_) @variable) @value
(recursive_pattern type: (_)? @type name: (_) @variable) @value
(list_pattern name: (_) @variable) @value
(from_clause type: (_)? @type name: (_) @variable . (_) @items)
(join_clause name: (_) @variable . (_) @items)
(let_clause name: (_) @variable . (_) @value)
[(join_into_clause name: (_) @variable) (query_expression name: (_) @variable)] @value
