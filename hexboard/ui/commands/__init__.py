"""Every menu entry, declared once. Menus, toolbars, shortcuts and the help page are all made from these."""
