; The tree only says where each statement lies. `naming.py` reads it from its tokens.
(program (list (symbol)) @name @definition.function)
