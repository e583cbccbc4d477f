[(comment) (preproc_region) (preproc_endregion)] @comment
