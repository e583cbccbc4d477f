; Where two patterns take one node, the earlier wins.
(class_declaration "interface" (type_identifier) @name) @definition.interface
(class_declaration "enum" (type_identifier) @name) @definition.enum
(class_declaration (type_identifier) @name) @definition.class
(object_declaration (type_identifier) @name) @definition.class
(object_literal "object" @name) @definition.class
(type_alias (type_identifier) @name) @definition.type

; An extension at the top of a file is a method of the type that it extends. A companion's members are its class's.
(source_file
  (function_declaration
    receiver: (receiver_type [(user_type) @owner (nullable_type (user_type) @owner)])
    (simple_identifier) @name) @definition.function)
(function_declaration (simple_identifier) @name) @definition.function
(secondary_constructor "constructor" @name) @definition.method

(source_file
  (property_declaration
    receiver: (receiver_type [(user_type) @owner (nullable_type (user_type) @owner)])
    (variable_declaration (simple_identifier) @name)) @definition.variable)
(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable)
(class_body (property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable)
(enum_class_body (property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable)
