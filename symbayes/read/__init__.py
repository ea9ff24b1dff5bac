"""Text and files to a Problem."""
