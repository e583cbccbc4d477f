(comment) @comment
; What does not start as a comment is syntax in disguise.
((multiline_comment) @comment (#match? @comment "^/"))

; Parentheses around a whole condition or value.
(if_statement (tuple_expression ["(" ")"] @comment))
(while_statement (tuple_expression ["(" ")"] @comment))
(guard_statement (tuple_expression ["(" ")"] @comment))
(property_declaration (tuple_expression ["(" ")"] @comment))
(control_transfer_statement (tuple_expression ["(" ")"] @comment))
