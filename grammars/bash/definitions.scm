(function_definition name: (_) @name) @definition.function

; Capitals tell a script's settings from its working variables.
(program (variable_assignment name: (variable_name) @name (#match? @name "^[A-Z_0-9]+$")) @definition.variable)
(program (declaration_command (variable_assignment name: (variable_name) @name) @definition.variable))
