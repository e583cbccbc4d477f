; A category or an extension is one more part of its class.
(class_implementation . (identifier) @name) @definition.class
(class_interface . (identifier) @name) @definition.class
(protocol_declaration . (identifier) @name) @definition.interface

(method_definition) @name @definition.method
(protocol_declaration (method_declaration) @name @definition.method)
(qualified_protocol_interface_declaration (method_declaration) @name @definition.method)
(property_declaration (struct_declaration (struct_declarator . (_) @name))) @definition.variable

(function_definition declarator: (_) @name) @definition.function
(preproc_function_def name: (_) @name) @definition.function
(preproc_def name: (_) @name value: (_)) @definition.variable
(struct_specifier name: (_) @name body: (_)) @definition.struct
(enum_specifier name: (_) @name body: (_)) @definition.enum
(type_definition declarator: (_) @name) @definition.type
(declaration declarator: (_) @name @definition.variable)
