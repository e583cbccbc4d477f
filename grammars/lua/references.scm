(function_call name: (_) @call)
(function_call
  name: (_) @_function (#not-eq? @_function "setmetatable")
  arguments: (arguments [(identifier) (dot_index_expression)] @reference))
(field value: [(identifier) (dot_index_expression)] @reference)

(chunk) @link
(function_declaration name: (method_index_expression) parameters: (_) @link)

[(block) (for_statement)] @scope.block
; Only a function that is written with its table runs on an object of its own.
(function_declaration name: (identifier)) @scope
(arguments (function_definition) @scope)
(return_statement (expression_list (function_definition) @scope))
(assignment_statement (variable_list . name: (identifier)) (expression_list (function_definition) @scope))
(assignment_statement
  (variable_list . name: (_) @_field (#match? @_field "^self\\.|\\["))
  (expression_list (function_definition) @scope))
(field value: (function_definition) @scope)
(parenthesized_expression (function_definition) @scope)
(binary_expression (function_definition) @scope)

(parameters) @parameters
(block (return_statement (expression_list . (_) @returned)))

; In a list of new names, the comma before each stands for its value. A statement as a value is unknown.
(variable_declaration (assignment_statement (variable_list . name: (_) @variable) (expression_list) @value))
(variable_declaration (assignment_statement (variable_list "," @value . name: (_) @variable)))
(variable_declaration (variable_list name: (_) @variable))
(for_generic_clause (variable_list name: (_) @variable)) @value
(for_numeric_clause name: (_) @variable) @value
(block (assignment_statement (variable_list . name: (_) @assigned) (expression_list) @value))
(chunk (assignment_statement (variable_list . name: (_) @assigned) (expression_list) @value))
(block (assignment_statement (variable_list "," . name: (_) @assigned)) @value)

; What a class is made from is its base.
(chunk (assignment_statement (expression_list . value: (function_call) @base.type)))
(chunk (variable_declaration (assignment_statement (expression_list . value: (function_call) @base.type))))
(chunk
  (function_call
    name: (identifier) @_function (#eq? @_function "setmetatable")
    arguments: (arguments . (identifier) @owner . (_))) @base.type)
(block
  (function_call
    name: (identifier) @_function (#eq? @_function "setmetatable")
    arguments: (arguments . (identifier) @assigned . (_))) @value)
