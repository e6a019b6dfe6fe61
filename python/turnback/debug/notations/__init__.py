"""How learners write things: the forms of an input, and the ways to return or print a solution."""
