"""Where Elixir's common libraries take the name of a function as an atom."""

# Macros whose atoms name functions of the module that they are written in, with the arity of those.
OWN_FUNCTION_MACROS = {"plug": 2, "setup": 1, "setup_all": 1}
# Phoenix: `get "/", PageController, :index` runs `index/2`.
ROUTES = frozenset({"get", "post", "put", "patch", "delete", "options", "head", "match"})
RESOURCE_ACTIONS = ("index", "edit", "new", "show", "create", "update", "delete")
ACTION_ARITY = 2
