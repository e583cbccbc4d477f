; `naming.py` tells types from functions and variables, and turns down imports.
(Decl (FnProto function: (IDENTIFIER) @name)) @definition.function
(Decl (VarDecl variable_type_function: (IDENTIFIER) @name)) @definition.variable
(Statement
  (VarDecl variable_type_function: (IDENTIFIER) @name "=" . (ErrorUnionExpr (SuffixExpr . (ContainerDecl) .)))
  @definition.struct)
(TestDecl [(STRINGLITERALSINGLE) (IDENTIFIER)] @name) @definition.function
