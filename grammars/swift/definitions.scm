(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @definition.class
(class_declaration declaration_kind: "struct" name: (_) @name) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.enum
(protocol_declaration name: (_) @name) @definition.interface
(typealias_declaration (type_identifier) @name) @definition.type

(function_declaration "func" @name) @definition.function
(protocol_function_declaration "func" @name) @definition.method
(init_declaration "init" @name) @definition.method
(deinit_declaration "deinit" @name) @definition.method
(subscript_declaration "subscript" @name) @definition.method

; A property that runs code is a method, so that it can be named as a caller. The earlier pattern wins.
(property_declaration (pattern) @name (computed_property)) @definition.function
(property_declaration (pattern) @name) @definition.variable
(protocol_property_declaration (pattern) @name) @definition.variable
