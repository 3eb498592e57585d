// Filled in with packaging.
