(call_expression function: (identifier) @call)
(message_expression receiver: (_) . method: (identifier) @call)
(selector_expression) @reference
(argument_list (identifier) @reference)

[(preproc_include) (method_definition) (function_definition)] @link

[(compound_statement) (for_statement)] @scope.block
(block_literal) @scope

(class_interface superclass: (_) @base)
(class_implementation superclass: (_) @base)
(class_interface (parameterized_arguments (type_name (type_identifier) @base)))
(protocol_declaration (protocol_reference_list (identifier) @base))
; A category on one of Apple's classes also serves subclasses that the project never defines. A getter keeps its role.
(class_implementation
  . (identifier) @_class (#match? @_class "^(NS|UI|CA)[A-Z]")
  (implementation_definition
    (method_definition) @extension @_method (#match? @_method "^[^{]*(:|\\(void\\))")))
(method_definition) @parameters
(function_definition declarator: (_) @parameters)
(block_literal (parameter_list) @parameters)
[(method_definition) (method_declaration) (function_definition)] @returns

(declaration type: (_) @type declarator: (_) @variable)
(for_statement type: (_) @type . [(pointer_declarator) (identifier)] @variable)
(struct_declaration (struct_declarator . (_) @field)) @type
