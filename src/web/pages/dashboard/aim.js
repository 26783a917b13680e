// Buttons that act only on what the operator aimed at.
