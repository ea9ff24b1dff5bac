"""Tables, and prose that amounts to one: what they say, and the questions that are looked up in them."""
