; `naming.py` finds the name in a declarator, and turns down what only declares.
(function_definition declarator: (_) @name) @definition.function
(preproc_function_def name: (_) @name) @definition.function
(preproc_def name: (_) @name value: (_)) @definition.variable

(struct_specifier name: (_) @name body: (_)) @definition.struct
(union_specifier name: (_) @name body: (_)) @definition.struct
(enum_specifier name: (_) @name body: (_)) @definition.enum
(type_definition type: (struct_specifier !name) . declarator: (_) @name) @definition.struct
(type_definition type: (union_specifier !name) . declarator: (_) @name) @definition.struct
(type_definition type: (enum_specifier !name) . declarator: (_) @name) @definition.enum
; Beside a named body, a typedef is its name alone, so that neither holds the other.
(type_definition type: (_ name: (_) body: (_)) declarator: (_) @name @definition.type)
(type_definition declarator: (_) @name) @definition.type

(declaration declarator: (_) @name @definition.variable)
