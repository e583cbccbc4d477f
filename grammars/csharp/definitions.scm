(class_declaration name: (_) @name) @definition.class
(record_declaration name: (_) @name) @definition.class
(struct_declaration name: (_) @name) @definition.struct
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
(delegate_declaration name: (_) @name) @definition.type

(method_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.method
(destructor_declaration name: (_) @name) @definition.method
(operator_declaration "operator" @name) @definition.method
(conversion_operator_declaration "operator" @name) @definition.method
(indexer_declaration "this" @name) @definition.method
(local_function_statement name: (_) @name) @definition.function

; The code of a property is in methods of its own, `Name.get` and `Name.set`, which can be named as callers.
(accessor_declaration name: _ @name body: (_)) @definition.method
(property_declaration (arrow_expression_clause "=>" @name) @definition.method)
(property_declaration name: (_) @name) @definition.variable
(event_declaration name: (_) @name) @definition.variable
(field_declaration (variable_declaration (variable_declarator name: (_) @name) @definition.variable))
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name) @definition.variable))
