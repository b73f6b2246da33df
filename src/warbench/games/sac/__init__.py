"""SAC! (Skirmish and Campaign), by Chris of Marching in Colour. Unofficial."""
