"""What is being edited: the document, its undo history and its A/B."""
