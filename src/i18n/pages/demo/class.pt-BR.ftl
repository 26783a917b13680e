no-model = A demonstração não tem modelo, então “Testar” reproduz um exemplo, e “Editar” não oferece sugestões nem ensaio.
readings-are-a-models = As leituras do exemplo foram escritas para ele. Em uma turma real, uma IA as faz, e você pode corrigir cada uma.
