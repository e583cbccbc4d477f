(call_expression function: [(identifier) (field_expression) (generic_function)] @call)
(infix_expression left: (_) @receiver operator: (_) @call)
(postfix_expression . (_) @receiver . (_) @call)
(instance_expression . [(type_identifier) (stable_type_identifier) (generic_type)] @call)
(extends_clause type: (_) @call . arguments: (_))
(arguments [(identifier) (field_expression)] @reference)
(postfix_expression . (_) @reference . (identifier) @_mark (#eq? @_mark "_"))

[(compilation_unit) (import_declaration)] @link

[(block) (indented_block) (case_clause) (for_expression) (extension_definition)] @scope.block
(lambda_expression) @scope

; Extensions and implicit classes give their methods to another type.
(template_body (extension_definition (function_definition parameters: (parameters) @extension)))
(class_definition
  (modifiers "implicit") body: (template_body (function_definition parameters: (parameters) @extension)))

(extends_clause) @base
(instance_expression (template_body) @base)
(given_definition body: (with_template_body) @base)
(type_parameters name: (identifier) @type.parameter . (upper_bound)? @type)
[(parameters) (class_parameters) (bindings)] @parameters
[(function_definition return_type: (_) @returns) (function_declaration return_type: (_) @returns)]
(function_definition !return_type "=" @returned)
(type_definition type: (_) @returns)

(val_definition pattern: (_) @variable type: (_)? @type value: (_) @initial)
(var_definition pattern: (_) @variable type: (_)? @type value: (_) @initial)
(val_declaration name: (_) @variable type: (_) @type)
(var_declaration name: (_) @variable type: (_) @type)
(given_definition name: (_) @variable return_type: (_) @type "=")
(simple_enum_case name: (_) @variable) @value
(self_type . (identifier) @variable) @value
(lambda_expression parameters: (identifier) @variable) @value
; A name with a capital is compared, and not bound.
(case_clause pattern: (_) @variable (#not-match? @variable "^([A-Z]\\w*|`.*`)$")) @value
(enumerator . (_) @variable . "<-" . (_) @items)
(enumerator . (_) @variable . "=" . (_) @value)
