"""Fair prices: fitted from games between varied lists, and tried on fresh ones."""
