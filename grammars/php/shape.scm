; What does not start as a comment is syntax in disguise.
((comment) @comment (#match? @comment "^[/#]"))
