(comment) @comment

; A string that stands alone as a statement is a docstring, wherever it is.
(module [(string) (concatenated_string)] @comment)
(block [(string) (concatenated_string)] @comment)

(type) @annotation
