(new_expression type: (_) @call)
(compound_literal_expression type: [(type_identifier) (qualified_identifier) (template_type)] @call)
; `Cart cart(250)`, `Cart cart{250}`, and `Cart cart(cents)`, which parses as a prototype.
(declaration type: (_) @call declarator: (init_declarator declarator: (identifier) value: [(argument_list) (initializer_list)]))
(compound_statement (declaration type: (_) @call declarator: [(function_declarator) (identifier)]))

[(namespace_definition) (namespace_alias_definition) (using_declaration)] @link

[(for_range_loop) (catch_clause)] @scope.block
(lambda_expression) @scope

(lambda_declarator parameters: (_) @parameters)
(catch_clause parameters: (_) @parameters)
(type_parameter_declaration (type_identifier) @type.parameter)
(optional_type_parameter_declaration name: (_) @type.parameter)
(field_declaration "virtual" default_value: (number_literal)) @returns

(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base.type)
(alias_declaration type: (_) @base.type)

(for_range_loop type: (_) @type declarator: (_) @variable right: (_) @items)
(declaration type: (placeholder_type_specifier) declarator: (identifier) @variable value: (_) @value)
