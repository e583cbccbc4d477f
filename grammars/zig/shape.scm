[(line_comment) (doc_comment) (container_doc_comment)] @comment
