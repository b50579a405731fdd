"""The editor: one window, and the document, canvas, tools, panels, menus and dialogs in it."""
