"""MAC Attack, by Chris McDowall: big robots, small tanks and a reactor that runs hot."""
