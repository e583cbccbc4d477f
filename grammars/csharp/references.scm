(invocation_expression
  function: [
    (identifier) @call (generic_name) @call (member_binding_expression) @call
    (member_access_expression name: (_) @call)
  ]
  arguments: (_) @arguments)
(object_creation_expression type: (_) @call)
(implicit_object_creation_expression "new" @call)
(constructor_initializer ["base" "this"] @call)
(attribute name: (_) @call)
(argument (identifier) @reference .)
(assignment_expression operator: "+=" right: [(identifier) (member_access_expression)] @reference)

[(compilation_unit) (using_directive) (namespace_declaration) (file_scoped_namespace_declaration)] @link

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_expression_arm)] @scope.block
[(lambda_expression) (anonymous_method_expression) (query_expression)] @scope

(base_list [(identifier) (generic_name) (qualified_name)] @base)
(parameter (modifier) @extension (#eq? @extension "this"))
(type_parameter name: (_) @type.parameter)
(method_declaration returns: (_) @returns)
(local_function_statement type: (_) @returns)
[(parameter_list) (bracketed_parameter_list) (implicit_parameter)] @parameters

(property_declaration type: (_) @type name: (_) @field)
(variable_declaration type: (_) @type (variable_declarator name: (_) @variable) @value)
(foreach_statement type: (_) @type left: (_) @variable right: (_) @items)
(catch_declaration type: (_) @type name: (_) @variable)
(declaration_expression type: (_) @type name: (_) @variable)
(declaration_pattern type: (_) @type name: (_) @variable)
(recursive_pattern name: (_) @variable)
(parenthesized_variable_designation name: (_) @variable)
(from_clause name: (_) @variable)
(let_clause name: (_) @variable)
