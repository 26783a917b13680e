diagnosis = Reading:
open-again = To go on, enter again from the address that the demo printed.
