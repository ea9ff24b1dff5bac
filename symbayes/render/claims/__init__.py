"""How each family's claims are shown, a module for each. See symbayes.render.hooks."""
