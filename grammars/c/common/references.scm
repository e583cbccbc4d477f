(call_expression function: (_) @call)

(preproc_include) @link

[(compound_statement) (for_statement)] @scope.block

(function_definition declarator: (_) @parameters)
(function_definition) @returns
(type_definition) @base.type

(declaration type: (_) @type declarator: (_) @variable)
(declaration (storage_class_specifier "extern") declarator: (identifier) @outer)
(field_declaration type: (_) @type declarator: (_) @field)

; Places where a function may be handed on, to be called elsewhere.
(argument_list (identifier) @reference)
(initializer_list (identifier) @reference)
(pointer_expression "&" argument: (_) @reference)
(initializer_pair value: (identifier) @reference)
(init_declarator value: (identifier) @reference)
(assignment_expression right: (identifier) @reference)
(return_statement (identifier) @reference)
