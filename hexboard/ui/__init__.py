"""The window. It shows a document and turns gestures into orders; it holds no rules."""
