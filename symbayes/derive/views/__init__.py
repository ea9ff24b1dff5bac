"""Other ways to see a solved problem: another method, or the values for a figure. The kernel checks them all."""
