(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum
(interface_declaration name: (_) @name) @definition.interface
(annotation_type_declaration name: (_) @name) @definition.interface
(object_creation_expression "new" @name (class_body) @content) @definition.class
(enum_constant name: (_) @name body: (_)) @definition.class

(method_declaration name: (_) @name) @definition.method
(annotation_type_element_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.method
(compact_constructor_declaration name: (_) @name) @definition.method

(enum_constant name: (_) @name !body) @definition.variable
(field_declaration declarator: (variable_declarator name: (_) @name) @definition.variable)
(constant_declaration declarator: (variable_declarator name: (_) @name) @definition.variable)
