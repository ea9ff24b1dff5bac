"""A reading in words: a line and a letter for each event, and the subject of each closing sentence.

`phrasings` gathers every phrase that names an event, and `constructions` turns each into a sentence about the `member`,
at a cost. `backing` keeps only those that the text as `typed` bears out: that verb, in that voice, of that noun. The
`describer` takes the cheapest, or quotes the problem where none is safe. Nothing here changes an answer.
"""
