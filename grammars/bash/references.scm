(command name: (command_name (word) @call))

(program) @link

; Any other variable is global, so renaming it is a change.
(declaration_command "local" [(variable_name) @variable (variable_assignment name: (variable_name) @variable)])
; Strings are compared as text, so a variable that one uses must keep its name.
(string [(simple_expansion (variable_name) @outer) (expansion (variable_name) @outer)])

; A function may be handed to `trap`, `complete -F` or a wrapper.
(command argument: (word) @reference)
(declaration_command (word) @_option (#eq? @_option "-f") (variable_name) @implied)
(command
  argument: (word) @_shell (#any-of? @_shell "bash" "sh")
  . argument: (word) @_option (#eq? @_option "-c") . argument: [(string) (raw_string)] @implied)
(command
  name: (command_name) @_shell (#any-of? @_shell "bash" "sh")
  . argument: (word) @_option (#eq? @_option "-c") . argument: [(string) (raw_string)] @implied)
(command name: (command_name) @_command (#any-of? @_command "trap" "eval") . argument: [(string) (raw_string)] @implied)
