"""Making the weights. Only this package needs torch."""
