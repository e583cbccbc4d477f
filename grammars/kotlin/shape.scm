(line_comment) @comment
; What does not start as a comment is syntax in disguise.
((multiline_comment) @comment (#match? @comment "^/"))
