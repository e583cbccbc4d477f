(abstract_class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(type_alias_declaration name: (_) @name) @definition.type
(internal_module name: (identifier) @name) @definition.namespace

(function_signature name: (_) @name) @definition.function
(interface_body (method_signature name: (_) @name) @definition.method)
(class_body (method_signature name: (_) @name) @definition.method)
(type_alias_declaration value: (object_type (method_signature name: (_) @name) @definition.method))
(abstract_method_signature name: (_) @name) @definition.method
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)] @content) @definition.method

; These may hold a function in a wrapper or a cast. `naming.py` decides.
(public_field_definition name: (_) @name value: [(call_expression) (as_expression) (satisfies_expression)]) @definition.variable
(variable_declarator name: (identifier) @name value: [(as_expression) (satisfies_expression)]) @definition.variable
(export_statement "default" @name value: [(as_expression) (satisfies_expression)]) @definition.variable
