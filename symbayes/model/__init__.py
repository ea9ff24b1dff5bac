"""Events, terms, facts, questions and steps: frozen values that print as notation."""
