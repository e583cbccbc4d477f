(field_definition property: (_) @name value: [(arrow_function) (function_expression)] @content) @definition.method
(field_definition property: (_) @name value: (call_expression)) @definition.variable
