[(line_comment) (block_comment)] @comment

; The formatter adds and removes these as lines grow and shrink.
(expression_statement [(return_expression) (break_expression) (continue_expression)] ";" @comment)
(match_arm value: (block "{" @comment . (_) @_only . "}" @comment (#not-match? @_only "[;}]$")))
(closure_expression body: (block "{" @comment . (_) @_only . "}" @comment (#not-match? @_only ";$")))
