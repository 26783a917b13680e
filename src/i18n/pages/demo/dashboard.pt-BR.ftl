events =
    .turn_answered = A resposta do tutor foi salva
