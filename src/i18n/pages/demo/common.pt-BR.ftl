diagnosis = Leitura:
open-again = Para continuar, entre de novo pelo endereço que a demonstração mostrou.
