(call function: (_) @call)
(decorator [(identifier) (attribute)] @call)

[(import_statement) (import_from_statement)] @link

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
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
[(global_statement (identifier) @outer) (nonlocal_statement (identifier) @outer)]

; Places where a function may be handed on, to be called elsewhere.
(argument_list [(identifier) (attribute)] @reference)
(keyword_argument value: [(identifier) (attribute)] @reference)
(pair value: [(identifier) (attribute)] @reference)
(list [(identifier) (attribute)] @reference)
