(preproc_include) @link

; Prototypes, and the whole file for its directives.
(declaration declarator: [(function_declarator) (pointer_declarator declarator: [(function_declarator) (pointer_declarator)])]) @declared
(translation_unit) @declared

[(compound_statement) (for_statement)] @scope.block

(function_definition declarator: (_) @parameters)
(function_definition) @returns
; A typedef stands for its type. It also derives from that, so that `Alias::name` finds a member.
(type_definition) @base.type
(type_definition type: (_ !body)) @returns
(type_definition type: (_ name: (_) @base.type body: (_)) declarator: (type_identifier) @owner)

(declaration declarator: (_) @variable) @type
(declaration (storage_class_specifier "extern") declarator: (identifier) @outer)
(field_declaration declarator: (_) @field) @type

; Places where a function may be handed on, to be called elsewhere.
(argument_list (identifier) @reference)
(initializer_list (identifier) @reference)
(pointer_expression "&" argument: (_) @reference)
(initializer_pair value: (identifier) @reference)
(init_declarator value: (identifier) @reference)
(assignment_expression right: (identifier) @reference)
(return_statement (identifier) @reference)
