"""Lists: reading them, costing them and drawing up random ones."""
