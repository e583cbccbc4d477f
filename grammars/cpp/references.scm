; Where no list of arguments is written, another node of the call is captured in its place.
(call_expression function: (_) @call arguments: (_) @arguments)
(new_expression type: (_) @call arguments: (_) @arguments)
(new_expression type: (_) @call @arguments !arguments)
(compound_literal_expression type: [(type_identifier) (qualified_identifier) (template_type)] @call value: (_) @arguments)
(field_initializer . (_) @call [(argument_list) (initializer_list)] @arguments)
; `Cart cart(250)`, `Cart cart{250}`, `Cart cart`, and `Cart cart(cents)`, which parses as a prototype.
(declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @call
  declarator: (init_declarator declarator: (identifier) value: [(argument_list) (initializer_list)] @arguments))
(compound_statement
  (declaration
    type: [(type_identifier) (qualified_identifier) (template_type)] @call
    declarator: [(function_declarator) (identifier)] @arguments))
; A factory is called as well as the constructor that it runs. `Box<size(a)>` parses as the type of a function.
((template_function name: (identifier) @implied) (#any-of? @implied "make_unique" "make_shared" "make_optional"))
(template_argument_list (type_descriptor type: (_) @implied declarator: (abstract_function_declarator)))

[(namespace_definition) (namespace_alias_definition) (using_declaration)] @link

[(namespace_definition) (template_declaration) (enum_specifier body: (_)) (using_declaration "namespace")] @declared
(declaration declarator: [(reference_declarator) (operator_cast)]) @declared
(field_declaration
  declarator: [(function_declarator) (reference_declarator) (pointer_declarator declarator: [(function_declarator) (pointer_declarator)])]) @declared
; The fields that stay changeable in a constant object.
(field_declaration (type_qualifier "mutable") declarator: (field_identifier) @declared)
(field_declaration (storage_class_specifier "static") declarator: (field_identifier) @declared)
(field_declaration declarator: (reference_declarator (field_identifier) @declared))
((preproc_arg) @declared (#match? @declared "namespace"))
((preproc_arg) @link (#match? @link "namespace"))

[(for_range_loop) (catch_clause)] @scope.block
(lambda_expression) @scope

(lambda_declarator parameters: (_) @parameters)
(catch_clause parameters: (_) @parameters)
(template_parameter_list (_) @type.parameter)
(field_declaration "virtual" declarator: (_) @returns default_value: (number_literal))
(field_declaration "virtual" declarator: (_) @parameters default_value: (number_literal))
((field_declaration type: (sized_type_specifier) @_result declarator: (_) @parameters) (#eq? @_result "void"))

(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base.type)
(alias_declaration type: (_) @base.type)
(alias_declaration type: (_) @returns)

(for_range_loop declarator: (_) @variable right: (_) @items) @type
(declaration type: (placeholder_type_specifier) declarator: (identifier) @variable value: (_) @value)
(lambda_capture_initializer left: (identifier) @variable right: (_) @value)
