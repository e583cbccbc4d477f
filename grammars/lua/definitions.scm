; `naming.py` tells functions, tables with functions and plain variables apart, and turns down the rest.
(function_declaration name: (_) @name) @definition.function
(assignment_statement (variable_list . name: (_) @name) (expression_list . value: (function_definition))) @definition.function
(field name: (_) @name value: (function_definition)) @definition.method
(assignment_statement (variable_list . name: (_) @name)) @definition.variable
