(class_declaration name: (_) @name) @definition.class
(interface_declaration name: (_) @name) @definition.interface
(trait_declaration name: (_) @name) @definition.trait
(enum_declaration name: (_) @name) @definition.enum
(anonymous_class "class" @name) @definition.class

(function_definition name: (_) @name) @definition.function
(method_declaration name: (_) @name) @definition.method

; A closure outside any function is named after its variable.
(program
  (expression_statement
    (assignment_expression left: (variable_name) @name right: [(anonymous_function) (arrow_function)] @content))
  @definition.function)
(program
  (expression_statement
    (assignment_expression
      left: (variable_name) @name
      right: (_ arguments: (arguments (argument [(anonymous_function) (arrow_function)])))))
  @definition.variable)

; A property keeps its `$`, which tells it from a method of the same name.
(property_element name: (_) @name) @definition.variable
(function_call_expression
  function: (name) @_function (#eq? @_function "define")
  arguments: (arguments . (argument (_ . (string_content) @name .)) . (_))) @definition.variable
(const_element . (name) @name) @definition.variable
