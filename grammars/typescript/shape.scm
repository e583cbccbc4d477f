[(type_annotation) (type_arguments) (type_parameters) (type_predicate_annotation) (accessibility_modifier)] @annotation
(as_expression "as" @annotation . (_) @annotation)
