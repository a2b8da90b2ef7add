"""Reading and writing files, JSON and images, with errors that name the cause."""
