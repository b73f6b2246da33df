"""The bots: the tactician, the solo procedure, and a quartermaster between battles."""
