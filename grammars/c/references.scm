; C has no overloads, so a call's arguments are not kept.
(call_expression function: (_) @call)
