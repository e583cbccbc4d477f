(call_expression function: (_) @call)
(struct_expression name: (_) @call)
(macro_invocation "!" @call)
; A macro's arguments are mere tokens, so calls among them are read backwards from their parenthesis.
(token_tree (token_tree "(" @call))

[(source_file) (use_declaration) (extern_crate_declaration) (mod_item) (macro_definition)] @link
(impl_item body: (_) @link)

[(block) (impl_item) (match_arm) (for_expression) (while_expression)] @scope.block
(if_expression condition: [(let_condition) (let_chain)]) @scope.block
(closure_expression) @scope

(function_item parameters: (_) @parameters)
(closure_parameters) @parameters
(type_parameter name: (_) @type.parameter bounds: (_)? @type)
(where_predicate left: (type_identifier) @type.parameter bounds: (_) @type)
(function_item return_type: (_) @returns)
(function_signature_item return_type: (_) @returns)

(trait_item bounds: (trait_bounds (_) @base.type))
(impl_item trait: (_) @base.type type: (_) @owner)
(source_file (type_item type: (_) @base.type))
(struct_item body: (field_declaration_list (field_declaration name: (_) @field type: (_) @type)))

(let_declaration pattern: (_) @variable type: (_)? @type value: (_)? @value)
(let_condition pattern: (_) @variable value: (_) @value)
(for_expression pattern: (_) @variable value: (_) @items)
(match_expression value: (_) @value body: (match_block (match_arm pattern: (_) @variable)))
(const_item name: (_) @variable type: (_) @type)
(static_item name: (_) @variable type: (_) @type)
; `A { x }` names a field too, so anchors must not let `x` be renamed.
(field_initializer_list (shorthand_field_initializer)) @outer

; Places where a function may be handed on, to be called elsewhere.
(arguments [(identifier) (scoped_identifier)] @reference)
(field_initializer value: [(identifier) (scoped_identifier)] @reference)
(array_expression [(identifier) (scoped_identifier)] @reference)
