; Where two patterns take one node, the earlier wins.
(function_declaration name: (_) @name) @definition.function
(generator_function_declaration name: (_) @name) @definition.function
(class_declaration name: (_) @name) @definition.class
(method_definition name: (_) @name) @definition.method

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.function
(variable_declarator name: (identifier) @name value: (class) @content) @definition.class

; Variables count at the top of a file, or where they hold methods or a default function.
(program (_ (variable_declarator name: (identifier) @name) @definition.variable))
(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @definition.variable))
(export_statement
  declaration: (_ (variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @name @definition.variable))))
(variable_declarator name: (identifier) @name value: (object (method_definition))) @definition.variable
(variable_declarator
  name: (identifier) @name
  value: (binary_expression right: (parenthesized_expression [(arrow_function) (function_expression)]))) @definition.variable

(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.method

; `Owner.prototype.name = function () {}` and `exports.name = () => {}`.
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name (#not-eq? @name "exports"))
  right: [(arrow_function) (function_expression) (generator_function)] @content) @definition.method

; Named where they are passed, returned or exported.
(function_expression name: (_) @name) @definition.expression
(class name: (_) @name) @definition.class

(assignment_expression
  left: (member_expression property: (_) @name (#eq? @name "exports"))
  right: [(arrow_function) (function_expression !name)] @content) @definition.expression
(export_statement "default" @name
  value: [(arrow_function) (function_expression) (generator_function)] @content) @definition.expression
(export_statement "default" @name value: (class) @content) @definition.class

; `naming.py` decides on the rest: a function that is assigned later, and one in a wrapper, such as `forwardRef(() => {})`.
(assignment_expression
  left: (identifier) @name
  right: [(arrow_function) (function_expression !name)] @content) @definition.expression
(variable_declarator name: (identifier) @name value: [(call_expression) (parenthesized_expression)]) @definition.variable
(pair key: [(property_identifier) (string)] @name value: (call_expression)) @definition.method
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name (#not-eq? @name "exports"))
  right: (call_expression)) @definition.method
(assignment_expression
  left: (member_expression property: (_) @name (#eq? @name "exports"))
  right: (call_expression)) @definition.variable
(export_statement "default" @name value: [(call_expression) (parenthesized_expression)]) @definition.variable
