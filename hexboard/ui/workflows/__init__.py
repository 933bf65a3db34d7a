"""Steps that several commands and dialogs share, such as loading a file or adding figures."""
