(SuffixExpr . (IDENTIFIER) @call . (FnCallArguments))
(SuffixExpr . "." . (IDENTIFIER) @call . (FnCallArguments))
(FieldOrFnCall function_call: (IDENTIFIER) @call)
(FnCallArguments (ErrorUnionExpr (SuffixExpr . variable_type_function: (IDENTIFIER) @reference .)))
(FnCallArguments (ErrorUnionExpr (SuffixExpr (FieldOrFnCall field_access: (IDENTIFIER) @reference) .)))
(FieldInit (ErrorUnionExpr (SuffixExpr . variable_type_function: (IDENTIFIER) @reference .)))
(FieldInit (ErrorUnionExpr (SuffixExpr (FieldOrFnCall field_access: (IDENTIFIER) @reference) .)))
(UnaryExpr
  operator: (PrefixOp "&") left: (ErrorUnionExpr (SuffixExpr . variable_type_function: (IDENTIFIER) @reference .)))

(source_file) @link
(source_file (Decl "usingnamespace") @link)

[(Block) (IfStatement) (IfExpr) (WhileStatement) (WhileExpr) (ForStatement) (ForExpr) (SwitchProng)] @scope.block

(ParamDeclList) @parameters
(FnProto) @returns

(VarDecl variable_type_function: (IDENTIFIER) @variable) @type @value
(ContainerDecl (ContainerField field_member: (IDENTIFIER) @field) @type)
(ContainerField !field_member . (ErrorUnionExpr (SuffixExpr . (IDENTIFIER) @field .)))
(source_file (ContainerField field_member: (IDENTIFIER) @field) @type)
[(Payload (IDENTIFIER) @variable) (PtrIndexPayload (IDENTIFIER) @variable)] @value
(PtrPayload (IDENTIFIER) @variable) @value
(PtrListPayload "|" . "*"? . (IDENTIFIER) @variable) @value
(ForPrefix (PtrListPayload "," (IDENTIFIER) @variable)) @value
