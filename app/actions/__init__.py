"""The `QAction`s of the menus and toolbars, a module for each topic."""
