"""Messages, buttons, modals and pictures. Only this package translates."""
