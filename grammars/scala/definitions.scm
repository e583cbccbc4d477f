(class_definition name: (_) @name) @definition.class
(object_definition name: (_) @name) @definition.class
(trait_definition name: (_) @name) @definition.trait
(enum_definition name: (_) @name) @definition.enum
(full_enum_case name: (_) @name) @definition.class
(simple_enum_case name: (_) @name) @definition.variable
(type_definition name: (_) @name) @definition.type
(instance_expression "new" @name (template_body)) @definition.class
(given_definition "given" @name body: (with_template_body)) @definition.class
(given_definition name: (_) @name) @definition.variable

(function_definition name: (_) @name) @definition.function
(function_declaration name: (_) @name) @definition.function

; `naming.py` turns down the local ones.
(val_definition pattern: (identifier) @name) @definition.variable
(var_definition pattern: (identifier) @name) @definition.variable
(val_declaration name: (identifier) @name) @definition.variable
(var_declaration name: (identifier) @name) @definition.variable
