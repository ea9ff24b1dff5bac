"""One module for each command. Each returns its exit status, and none imports SymPy until it runs."""
