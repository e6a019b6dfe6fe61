"""Why a program is wrong: the repairs that cure it, or else what a recording of it shows."""
