(call function: (_) @call)
(decorator [(identifier) (attribute)] @call)

[(import_statement) (import_from_statement)] @link

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(class_definition superclasses: (argument_list [(identifier) (attribute) (call)] @base))
(class_definition superclasses: (argument_list (subscript) @base.type))
(class_definition type_parameters: (type_parameter (type (identifier) @type.parameter)))
; `[T: Bound]`. A default is shown to the parser with a colon too, but it is no bound.
(type_parameter (type (constrained_type . (type (identifier) @type.parameter) ":" @_mark (type) @type) (#eq? @_mark ":")))
(type_parameter (type (constrained_type . (type (identifier) @type.parameter) ":" @_mark) (#eq? @_mark "=")))
(type_alias_statement right: (_) @returns)
(function_definition return_type: (_) @returns)
(return_statement (_) @returned)
[(parameters) (lambda_parameters)] @parameters

(assignment left: (_) @variable type: (_)? @type right: (_)? @value)
(named_expression name: (_) @variable value: (_) @value)
(for_statement left: (_) @variable right: (_) @items)
(for_in_clause left: (_) @variable right: (_) @items)
(with_item value: (as_pattern . (_) @entered alias: (as_pattern_target (_) @variable)))
(with_item value: (_ (as_pattern . (_) @entered alias: (as_pattern_target (_) @variable))))
(except_clause value: (as_pattern . (_) @type alias: (as_pattern_target (_) @variable)))
(case_pattern (dotted_name . (identifier) @variable .))
(case_pattern (as_pattern (identifier) @variable))
(splat_pattern (identifier) @variable)
(keyword_pattern (dotted_name . (identifier) @variable .))
[(global_statement (identifier) @outer) (nonlocal_statement (identifier) @outer)]

(call function: (identifier) @_name (#eq? @_name "isinstance")) @guard

(module) @implied

; Places where a function may be handed on, to be called elsewhere.
(argument_list [(identifier) (attribute)] @reference)
(keyword_argument value: [(identifier) (attribute)] @reference)
(pair value: [(identifier) (attribute)] @reference)
(list [(identifier) (attribute)] @reference)
(tuple [(identifier) (attribute)] @reference)
(set [(identifier) (attribute)] @reference)
(default_parameter value: [(identifier) (attribute)] @reference)
(typed_default_parameter value: [(identifier) (attribute)] @reference)
(assignment left: [(attribute) (subscript)] right: [(identifier) (attribute)] @reference)
(boolean_operator right: (identifier) @reference)
(conditional_expression . (identifier) @reference)
(conditional_expression (identifier) @reference .)
