[(comment) (empty_statement)] @comment
