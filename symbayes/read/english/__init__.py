"""The English reader: word problems to candidate readings."""
