(class_heritage (_) @base)
(field_definition property: (_) @field value: (_)? @value)
(lexical_declaration (variable_declarator name: (_) @variable value: (_)? @value))
(variable_declaration (variable_declarator name: (_) @variable.hoisted value: (_)? @value))
