"""The main window, and the services that last as long as it does."""
