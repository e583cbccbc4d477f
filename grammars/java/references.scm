(method_invocation object: (_)? @receiver name: (_) @call)
(object_creation_expression type: (_) @call)
(explicit_constructor_invocation constructor: (super) @call)
(method_reference) @reference

[(package_declaration) (import_declaration)] @link

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope.block
(lambda_expression) @scope

(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
(method_declaration type: (_) @returns)
(formal_parameters) @parameters
(lambda_expression parameters: [(identifier) (inferred_parameters)] @parameters)

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @field))
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @field))
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @variable value: (_)? @value))
(enhanced_for_statement type: (_) @type name: (_) @variable value: (_) @items)
(resource type: (_) @type name: (_) @variable value: (_) @value)
(catch_formal_parameter (catch_type) @type name: (_) @variable)
(instanceof_expression right: (_) @type name: (_) @variable)
