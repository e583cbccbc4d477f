(call_expression function: (_) @call arguments: (_) @arguments)
(struct_expression name: (_) @call)
(macro_invocation "!" @call)
; `a[b]` calls the method `index`.
(index_expression "[" @call @arguments)
; A macro's arguments are mere tokens, so calls among them are read backwards from their parenthesis.
(token_tree (token_tree "(" @call) @arguments)
(macro_invocation) @implied
((attribute) @implied (#match? @implied "[(].*=|[(]\\s*\\n|rstest|fixture"))

[(source_file) (use_declaration) (extern_crate_declaration) (mod_item) (macro_definition)] @link
(impl_item type_parameters: (_) @link)
(impl_item body: (_) @link)
[(enum_variant body: (_)) (associated_type)] @link
(struct_item body: (ordered_field_declaration_list) @link)

[(block) (impl_item) (match_arm) (for_expression) (while_expression)] @scope.block
(if_expression condition: [(let_condition) (let_chain)]) @scope.block
[(closure_expression) (function_type)] @scope

[(parameters) (closure_parameters)] @parameters
(self_parameter (self) @variable) @type
(parameter pattern: (self) @variable @type)
; An impl's type parameters are links, since they may stand for those of its type.
(function_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(function_signature_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(struct_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(enum_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(trait_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(type_item (type_parameters (type_parameter name: (_) @type.parameter) @type))
(type_parameters (const_parameter name: (_) @type.parameter) @type)
(function_item return_type: (_) @returns)
(function_signature_item return_type: (_) @returns)
(function_type return_type: (_) @returns)
(closure_expression return_type: (_) @returns)
(closure_expression !return_type body: (_) @returned)

(trait_item bounds: (trait_bounds (_) @base.type))
(impl_item trait: (_) @base.type type: (_) @owner)
(impl_item trait: (_) body: (declaration_list (function_item) @fallback))
; An alias has the members of its type. One of a plain name stays a type of its own, since it may have an `impl`.
(source_file (type_item type: (_) @base.type))
(mod_item body: (declaration_list (type_item type: (_) @base.type)))
(source_file (type_item type: (_) @returns (#not-match? @returns "^[A-Za-z0-9_:]+$")))
(source_file (type_item type_parameters: (_) type: (type_identifier) @returns))
(mod_item body: (declaration_list (type_item type: (_) @returns (#not-match? @returns "^[A-Za-z0-9_:]+$"))))
(struct_item body: (field_declaration_list (field_declaration name: (_) @field type: (_) @type)))
(union_item body: (field_declaration_list (field_declaration name: (_) @field type: (_) @type)))
; A variant holds only from the end of the list, so that `Group(Group)` can hold the struct of its own name.
(enum_variant_list (enum_variant name: (_) @field)) @value

(let_declaration pattern: (_) @variable value: (_)? @value) @type
(let_condition pattern: (_) @variable value: (_) @value)
; The scope of an `if let` takes in its `else`, where its names must not keep their types.
(if_expression condition: (let_condition pattern: (_) @variable) alternative: (else_clause "else" @value))
(for_expression pattern: (_) @variable value: (_) @items)
; A pattern that is a lone name with a capital, such as `None`, is no variable.
(match_expression
  value: (_) @value
  body: (match_block (match_arm pattern: (match_pattern . (_pattern) @variable
    (#not-match? @variable "^[A-Za-z0-9_:]*[A-Z][A-Za-z0-9_]*$")))))
(const_item name: (_) @variable type: (_) @type)
(static_item name: (_) @variable type: (_) @type)
; `A { x }` names a field too, so anchors must not let `x` be renamed.
(field_initializer_list (shorthand_field_initializer)) @outer

; Places where a function may be handed on, to be called elsewhere.
(arguments [(identifier) (scoped_identifier)] @reference)
(field_initializer value: [(identifier) (scoped_identifier)] @reference)
(array_expression [(identifier) (scoped_identifier)] @reference)
(tuple_expression [(identifier) (scoped_identifier)] @reference)
(assignment_expression left: (field_expression) right: [(identifier) (scoped_identifier)] @reference)
(type_cast_expression value: (identifier) @reference type: (function_type))
