; Calls are found among the tokens, by `Rules.hidden_names`.
(program) @link
