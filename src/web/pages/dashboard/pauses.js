// The word that destinations are paused.
